"""What anybody may know of an event, and what its sign-up asks."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from rules_engine.rules.sections.entries import Entries
from tables.live import rows
from tables.live.states import House
from tables.live.store import Reader
from tournaments.entries import door_codes
from tournaments.entries.selectors import reentries
from tournaments.entries.selectors.door import offer_key
from tournaments.models import Event, Organisation, Player
from tournaments.players.selectors import players


@dataclass(frozen=True)
class Listing:
    pk: int
    code: str
    name: str
    house: House
    game_name: str
    starts_at: datetime
    price: int
    offer: str
    rules: Entries
    status: Event.Status
    has_started: bool
    has_seats: bool
    is_running: bool
    is_over: bool
    is_concluded: bool
    entry_open: bool
    waitlist_open: bool
    opens_later: datetime | None
    lapses_at: datetime | None  # while that is still ahead
    in_league: bool
    is_league_final: bool
    takes_reports: bool
    takes_tabs: bool
    is_flight: bool
    awaits_bags: bool  # it is a later day, and has not been opened
    bags_are_drawn: bool  # while it awaits them

    @classmethod
    def of(cls, event: Event) -> "Listing":
        day = event.day if event.tournament_id else None
        return cls(
            pk=event.pk,
            code=event.code,
            name=event.name,
            house=House.of(event.venue),
            game_name=event.game_name,
            starts_at=event.starts_at,
            price=event.price,
            offer=offer_key(event),
            rules=event.rulebook.entries,
            status=Event.Status(event.status),
            has_started=event.started_at is not None,
            has_seats=event.has_seats,
            is_running=event.is_running,
            is_over=event.is_over,
            is_concluded=event.is_concluded,
            entry_open=event.entry_open,
            waitlist_open=event.waitlist_open,
            opens_later=event.opens_later,
            lapses_at=event.lapse_at if event.lapse == Event.Lapse.AHEAD else None,
            in_league=event.league_id is not None,
            is_league_final=bool(event.final_of),
            takes_reports=event.rulebook.floor.player_reports,
            takes_tabs=event.rulebook.money.tabs,
            is_flight=bool(day and day.is_flight),
            awaits_bags=bool(day and day.awaits_bags),
            bags_are_drawn=bool(day and day.awaits_bags and day.drawn_at),
        )

    @property
    def is_bagged(self) -> bool:
        return self.status == Event.Status.BAGGED


class Checked(NamedTuple):
    """What the desk has seen of a player for itself."""

    age_confirmed: int = 0
    member: bool = False
    no_employee: bool = False


def listing(read: Reader, event_id: int) -> Listing:
    return Listing.of(rows.terms(read, event_id))


def declarations(read: Reader, event_id: int, checked: Checked) -> tuple[str, ...]:
    return tuple(players.declarations(rows.terms(read, event_id), Player(**checked._asdict())))


def is_sample(read: Reader, event_id: int) -> bool:
    return Organisation.objects.filter(pk=rows.terms(read, event_id).venue.organisation_id, is_sample=True).exists()


def door_code(read: Reader, event_id: int) -> str:
    """It changes with the time, so call this directly and do not keep it as a state."""
    return door_codes.current(rows.terms(read, event_id), read.now)


def most_busts(read: Reader, event_id: int) -> int | None:
    """How often a player may have gone out and still enter. None is no limit."""
    event = rows.terms(read, event_id)
    # Only an event that closes re-entry early follows the level for it.
    has_closed = event.reentry_levels and reentries.reentry_has_closed(rows.staged(read, event_id))
    return 0 if has_closed else event.reentries
