"""The door's doubts about an event's entries, as states."""

from dataclasses import dataclass
from datetime import datetime

from rules_engine.room.seating import Spot
from tables.floor.selectors import entrants
from tables.floor.selectors.floor import MOST_LISTED
from tables.live.store import Reader
from tables.models import Seat
from tournaments.core import sources
from tournaments.entries.selectors import bursts, door
from tournaments.models import Entry, Event


@dataclass(frozen=True)
class Flagged:
    entry_id: int
    name: str
    doubt: door.Doubt
    is_waiting: bool
    spot: Spot | None


@dataclass(frozen=True)
class Flags:
    first: tuple[Flagged, ...] = ()
    more: int = 0


@dataclass(frozen=True)
class Burst:
    total: int
    first_at: datetime
    last_at: datetime
    last_entry: int


def flags(read: Reader, event_id: int) -> Flags:
    found = door.flags(_at_the_door(read, event_id), read.now)
    if not (first := found[:MOST_LISTED]):
        return Flags()
    read.watch(sources.room(event_id))
    seats = Seat.objects.filter(entry__in=[flag.entry.pk for flag in first])
    spots = {pk: Spot(table, seat) for pk, table, seat in seats.values_list("entry", "table__number", "number")}
    return Flags(tuple(_flagged(flag, spots.get(flag.entry.pk)) for flag in first), len(found) - len(first))


def burst(read: Reader, event_id: int) -> Burst | None:
    event = _at_the_door(read, event_id)
    found = bursts.burst(event)
    if found and event.has_seats:
        # A player whose stack is counted is no longer a stranger, and any hand may count one.
        read.watch(sources.play(event_id))
        found = bursts.burst(event)
    return Burst(len(found), found[0].at, found[-1].at, found[-1].entry) if found else None


def _at_the_door(read: Reader, event_id: int) -> Event:
    event = entrants.following(read, event_id)
    read.watch(sources.doors(event.venue.organisation_id))
    return event


def _flagged(flag: door.Flag, spot: Spot | None) -> Flagged:
    entry = flag.entry
    return Flagged(entry.pk, entry.name, flag.doubt, entry.status == Entry.Status.WAITING, spot)
