"""The rest of the floor's screen: a small field's names, a card for each table, the waitlist and the log."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import get_template
from markupsafe import Markup

from tables.dealer.screens.parts import Button, Tag
from tables.dealer.selectors import contact
from tables.floor.screens.roster import Roster, roster
from tables.floor.screens.waitlist import Waitlist, waitlist
from tables.floor.selectors import floor_map, seating
from tables.floor.selectors.floor_map import Sitter
from tables.floor.selectors.terms import Terms, pace, terms
from tables.history.selectors.log import Line
from tables.live.store import Reader
from tables.models import Seat
from tables.seating.selectors.layout import Chair
from tables.seating.selectors.loans import Loan
from tournaments.core.controls import tap

MOST_TABLES_NAMED = 30  # a larger map shows counts, and names when a table is opened
MOST_CARDS_KEPT = 2_000
WAITLIST_MINUTES = 10


class Place(NamedTuple):
    number: int
    blocked: bool
    button: bool
    blind: str
    entry_id: int | None = None
    name: str = ""
    tags: tuple[Tag, ...] = ()
    chips: int | None = None


class Card(NamedTuple):
    code: str  # the event's
    number: int
    size: int
    players: int
    tags: tuple[Tag, ...]
    places: tuple[Place, ...]

    @property
    def html(self) -> Markup:
        return _drawn(self)


class Spare(NamedTuple):
    number: int
    note: str
    has_tablet: bool


@dataclass(frozen=True)
class Map:
    cards: tuple[Card, ...]
    spares: tuple[Spare, ...]
    has_order: bool  # in which tables break
    shows_spares: bool


@dataclass(frozen=True)
class Room:
    event: Terms
    roster: Roster | None
    map: Map | None
    waitlist: Waitlist | None
    extend_waitlist: Button | None
    has_announcement: bool
    log: tuple[Line, ...]
    to_undo: Line | None  # the last thing that somebody did
    last_change: int | None  # the floor's search runs again whenever this changes


def project(read: Reader, event_id: int) -> Room:
    event, log = read(terms, event_id), read(floor_map.recent_log, event_id)
    return Room(
        event=event,
        roster=roster(read, event),
        map=None if event.is_over else read(_map, event_id),
        waitlist=waitlist(read, event),
        extend_waitlist=_extend_waitlist(event),
        has_announcement=read(pace, event_id).has_announcement,
        log=log,
        to_undo=next((line for line in log if line.undoable and not line.is_an_effect), None),
        last_change=log[0].logged.pk if log else None,
    )


@lru_cache(maxsize=MOST_CARDS_KEPT)
def _drawn(card: Card) -> Markup:
    """A change alters one or two of a festival's hundreds of cards."""
    return Markup(get_template("floor/table_card.html").render({"table": card}))


def _map(read: Reader, event_id: int) -> Map:
    """It is kept as a state is, since most changes add to the log and leave the map alone."""
    event, room = read(terms, event_id), read(seating.room, event_id)
    lent, paired, in_play = read(seating.lent, event_id), read(seating.paired, event.house.pk), room.in_play
    chairs = read(floor_map.chairs, event_id) if 0 < len(in_play) <= MOST_TABLES_NAMED else {}
    silent = read(contact.silent, event.house.pk)
    cards, spares = [], []
    for number, loan in sorted(room.loans.items()):
        has_tablet = loan.table_id in paired
        if not loan.is_open:
            spares.append(Spare(number, "in another event" if number in lent else f"{loan.size} seats", has_tablet))
            continue
        breaks_next = len(in_play) > 1 and loan is in_play[0]
        tags = _table_tags(loan, breaks_next=breaks_next, has_tablet=has_tablet, is_silent=loan.table_id in silent)
        places = tuple(_place(chair, has_tablet=has_tablet) for chair in chairs.get(number, ()))
        cards.append(Card(event.code, number, loan.size, len(room.tables[number].players), tags, places))
    return Map(tuple(cards), tuple(spares), len(cards or spares) > 1, bool(paired) or not cards)


def _table_tags(loan: Loan, *, breaks_next: bool, has_tablet: bool, is_silent: bool) -> tuple[Tag, ...]:
    tags = []
    if loan.held or loan.halted:
        tags.append(Tag("Halted", "bad"))
    elif breaks_next:
        tags.append(Tag("Breaks next", ""))
    if is_silent:
        tags.append(Tag("Out of touch", "bad"))
    elif loan.in_action_mode:
        tags.append(Tag("Action", "good"))
    elif has_tablet:
        tags.append(Tag("Tablet", "good"))
    return tuple(tags)


def _place(chair: Chair[Sitter], *, has_tablet: bool) -> Place:
    about = chair.number, chair.blocked, chair.button, chair.blind
    if (sitter := chair.seat) is None:
        return Place(*about)
    tags = [Tag("Deals", "")] * sitter.deals + [Tag("Locked", "")] * sitter.locked
    chips = sitter.chips
    if sitter.in_another_hand:
        tags.append(Tag("After a hand"))
    elif sitter.presence == Seat.Presence.AWAY:
        tags.append(Tag("Away"))
    elif sitter.presence == Seat.Presence.EXPECTED and has_tablet:
        tags.append(Tag("Not here", ""))
        chips = None  # a row has no room for both and a name
    return Place(*about, sitter.entry_id, sitter.name, tuple(tags), chips)


def _extend_waitlist(event: Terms) -> Button | None:
    if not (event.rules.entries.waitlist_minutes and event.entry_open):
        return None
    label = f"Waitlist: {'extend by' if event.waitlist_open else 'open for'} {WAITLIST_MINUTES} min"
    return Button(label, tap("extend-waitlist", event.code, minutes=WAITLIST_MINUTES))
