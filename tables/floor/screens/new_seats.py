"""Who sits where after the latest accepted suggestion, for the floor to read out."""

from datetime import datetime, timedelta
from typing import NamedTuple

from rules_engine.room.seating import Spot
from tables.floor.screens.roster import MOST_NAMES
from tables.floor.selectors import seating
from tables.floor.selectors.terms import Terms
from tables.live import states
from tables.live.store import Reader
from tournaments.core import sources
from tournaments.entries.selectors import field
from tournaments.models import Action, LogEntry

SHOWN_FOR = timedelta(minutes=5)
_TITLES = {
    Action.BALANCED: "To balance",
    Action.TABLE_BROKEN: "New seats",
    Action.MERGED: "The merged table",
    Action.FINAL_TABLE: "The final table",
    Action.FIELD_REDRAWN: "The redraw",
}


class Carried(NamedTuple):
    action: Action
    at: datetime
    seats: tuple[tuple[Spot, int, str], ...]  # each with its entry's id and name


class NewSeats(NamedTuple):
    pk: int
    title: str
    until: datetime
    lines: tuple[tuple[str, str], ...]  # a seat and a name
    spans_tables: bool


def new_seats(read: Reader, event: Terms) -> NewSeats | None:
    if not event.has_seats:
        return None
    # In a large room one move follows another, and its tablets announce them.
    if read(seating.paired, event.house.pk) and read(states.summary, event.pk).holding > MOST_NAMES:
        return None
    if (log_id := read(_latest, event.pk)) is None:
        return None
    carried, tables = read(_carried, event.pk, log_id), read(seating.room, event.pk).tables
    still = [
        (spot, name)
        for spot, entry_id, name in carried.seats
        if spot.table in tables and tables[spot.table].players.get(spot.seat) == entry_id
    ]
    if not still or carried.at + SHOWN_FOR <= read.now:
        return None
    title, numbers = _TITLES[carried.action], {spot.table for spot, _ in still}
    if len(numbers) > 1:
        lines = tuple((f"Table {spot.table} seat {spot.seat}", name) for spot, name in still)
    else:
        title, lines = f"{title}: table {min(numbers)}", tuple((f"Seat {spot.seat}", name) for spot, name in still)
    return NewSeats(log_id, title, carried.at + SHOWN_FOR, lines, len(numbers) > 1)


def _latest(read: Reader, event_id: int) -> int | None:
    read.watch(sources.room(event_id))
    accepted = LogEntry.objects.filter(event=event_id, action__in=_TITLES, undone=False)
    return accepted.order_by("pk").values_list("pk", flat=True).last()


def _carried(read: Reader, event_id: int, log_id: int) -> Carried:
    read.watch(sources.everything(event_id))
    logged = LogEntry.objects.get(pk=log_id)
    targets = {entry_id: Spot(*target) for entry_id, _, target in logged.data["moves"]}
    seats = sorted((targets[entry.pk], entry.pk, entry.name) for entry in field.by_ids(list(targets)))
    return Carried(Action(logged.action), logged.at, tuple(seats))
