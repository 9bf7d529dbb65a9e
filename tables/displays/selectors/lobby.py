"""The states that only the lobby's screen shows. None of them follows the clock."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Max, Q, QuerySet

from rules_engine.structure.chip_set import Chip
from tables.displays.selectors import calls, publicity
from tables.displays.selectors.names import names
from tables.live import rows
from tables.live.store import Reader
from tables.models import EventRoom, Seat
from tables.seating.selectors import room
from tournaments.core import sources
from tournaments.core.names import search_form
from tournaments.days.selectors import carried, days
from tournaments.entries.selectors import field
from tournaments.models import Event, Payment
from tournaments.money.cents import to_cents
from tournaments.results.selectors import finishers

SEATED = ("entry__player__name", "entry__namesake", "table__number", "number")  # a seat's columns
NOTICE = timedelta(minutes=room.NOTICE_MINUTES)


@dataclass(frozen=True)
class Stakes:
    """What the players start with, and what they play for beside the pool."""

    stack: int  # for the field as it is
    starting_stack: int
    large_field_stack: int | None
    bounty: int
    guarantee: int
    gifts: tuple[str, ...]
    left_to_play: int | None  # after a deal


class Seated(NamedTuple):
    name: str
    table: int
    seat: int


class Moved(NamedTuple):
    to: Seated
    until: datetime


class Called(NamedTuple):
    name: str
    until: datetime


class Holding(NamedTuple):
    name: str
    amount: int


class Stopped(NamedTuple):
    number: int
    by_floor: bool
    rule: str  # the name of the seating rule that halts it


class Ending(NamedTuple):
    by: Event.Ending
    in_deal: int  # how many players shared their prizes


class Tables(NamedTuple):
    in_play: int
    stopped: tuple[Stopped, ...]
    is_final: bool
    clock_stands: bool  # for a move
    time_is_up: bool
    newest_seat: int | None  # whoever takes a seat or changes it is given a new row


def stakes(read: Reader, event_id: int) -> Stakes:
    event = rows.terms(read, event_id)
    return Stakes(
        stack=event.stack,
        starting_stack=event.starting_stack,
        large_field_stack=event.large_field_stack if event.large_field else None,
        bounty=event.bounty,
        guarantee=to_cents(event.prize_plan.guarantee, event.venue.currency),
        gifts=tuple(event.prize_plan.gifts),
        left_to_play=event.deal["left_to_play"] if event.deal else None,
    )


def registered(read: Reader, event_id: int) -> tuple[str, ...]:
    read.watch(sources.everything(event_id), sources.field(event_id))
    return names(read, event_id, field.unseated(event_id))


def waiting(read: Reader, event_id: int) -> tuple[str, ...]:
    read.watch(sources.everything(event_id), sources.field(event_id))
    return names(read, event_id, field.waitlist(event_id))


def seated(read: Reader, event_id: int) -> tuple[Seated, ...]:
    """In the order of their names."""
    read.watch(sources.everything(event_id), sources.field(event_id), sources.room(event_id))
    return by_name(read, event_id, room.seats(event_id))


def by_name(read: Reader, event_id: int, seats: QuerySet[Seat]) -> tuple[Seated, ...]:
    found = seats.order_by("entry__player__search_name", "entry__namesake").values_list(*SEATED)
    naming = read(publicity.naming, event_id)
    listed = [Seated(naming.of(name, namesake), table, seat) for name, namesake, table, seat in found]
    return tuple(sorted(listed, key=lambda one: search_form(one.name)) if naming.choices.shortens else listed)


def placed(read: Reader, event_id: int) -> tuple[tuple[int, str], ...]:
    """The id and the name of each entry in a finished event's results, best first."""
    read.watch(sources.everything(event_id), sources.field(event_id))
    stored = field.entries(event_id).filter(place__isnull=False).order_by("place", "number")
    found = stored.values_list("pk", "player__name", "namesake")
    naming = read(publicity.naming, event_id)
    return tuple((pk, naming.of(name, namesake)) for pk, name, namesake in found)


def moved(read: Reader, event_id: int) -> tuple[Moved, ...]:
    read.watch(sources.room(event_id))
    naming = read(publicity.naming, event_id)
    return tuple(
        Moved(Seated(naming.of(move.entry.name), move.to_table, move.to_seat), move.at + NOTICE)
        for move in room.recent_moves(rows.terms(read, event_id), read.now)
        if not move.waiting
    )


def called(read: Reader, event_id: int) -> tuple[Called, ...]:
    read.watch(sources.everything(event_id))
    notices = (Called(call.name, call.called_at + NOTICE) for call in read(calls.unanswered, event_id))
    return tuple(notice for notice in notices if notice.until > read.now)


def tables(read: Reader, event_id: int) -> Tables:
    read.watch(sources.room(event_id))
    event = rows.terms(read, event_id)
    in_play = event.tables.filter(is_open=True)
    is_stopped = Q(held=True) | ~Q(halted="")
    count = in_play.aggregate(
        all=Count("pk", distinct=True), stopped=Count("pk", distinct=True, filter=is_stopped), newest_seat=Max("seats")
    )
    found = in_play.filter(is_stopped).order_by("number").values_list("number", "held", "halted")
    stopped = tuple(map(Stopped._make, found)) if count["stopped"] else ()
    return Tables(
        in_play=count["all"],
        stopped=stopped,
        is_final=count["all"] == 1 and _has_come_down_to_one(event),
        clock_stands=bool(stopped) and EventRoom.objects.filter(event=event_id, clock_stands=True).exists(),
        time_is_up=event.time_up,
        newest_seat=count["newest_seat"],
    )


def _has_come_down_to_one(event: Event) -> bool:
    """A later day may open at its final table, which is then never drawn."""
    return not days.is_flight(event) and (carried.is_opened(event) or room.final_table(event) is not None)


def ending(read: Reader, event_id: int) -> Ending:
    event = rows.terms(read, event_id)
    return Ending(Event.Ending(event.ended_by), len(event.deal["amounts"]) if event.deal else 0)


def sold(read: Reader, event_id: int) -> Mapping[str, int]:
    """How many rebuys and add-ons stand, by kind."""
    read.watch(sources.field(event_id))
    kinds = (Payment.Kind.REBUY, Payment.Kind.ADD_ON)
    standing = Payment.objects.filter(entry__event=event_id, kind__in=kinds, reverses=None, reversal=None)
    return dict(standing.values_list("kind").annotate(Count("pk")).order_by())


def agreed(read: Reader, event_id: int) -> tuple[Holding, ...]:
    """Nobody's, in a house that hides the shares of a deal."""
    if read(publicity.hidden_shares, event_id):
        return ()
    read.watch(sources.field(event_id))
    naming, shares = read(publicity.naming, event_id), finishers.agreed_shares(rows.terms(read, event_id))
    return tuple(Holding(naming.of(entry.name), cents) for entry, cents in shares)


def chips(read: Reader, event_id: int) -> tuple[Chip, ...]:
    """Those still in play. Only a venue that has entered its own set shows them, and so follows the level."""
    if not rows.terms(read, event_id).venue.chip_set_data:
        return ()
    event = rows.staged(read, event_id)
    smallest = event.structure.smallest_chip(event.announced_stage)
    return tuple(chip for chip in event.venue.chip_set.chips if chip.value >= smallest)
