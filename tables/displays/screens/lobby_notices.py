"""What the room is told under the clock: why a table has stopped, and who has a seat to go to."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from tables.displays.screens import lobby_days
from tables.displays.selectors import arrivals, lobby
from tables.displays.selectors.lobby import Stopped
from tables.live.store import Reader

MOST_TABLES_NAMED = 6
_IS_SHORT = ("halt_at", "halt_gap")  # any other rule stops a table for the sake of another


class Notice(NamedTuple):
    name: str
    where: str
    until: datetime


@dataclass(frozen=True)
class Notices:
    halts: tuple[str, ...] = ()
    seats: tuple[Notice, ...] = ()


def project(read: Reader, event_id: int) -> Notices:
    moved = read(lobby.moved, event_id)
    told = {move.to for move in moved}
    late = (one for one in read(arrivals.just_seated, event_id) if one.to not in told)
    seats = [Notice(name, "Seat free: see the desk", until) for name, until in read(lobby.called, event_id)]
    seats += [Notice(to.name, f"Table {to.table}, seat {to.seat}", until) for to, until in (*moved, *late)]
    return Notices(halts(read, event_id), tuple(seats))


def halts(read: Reader, event_id: int) -> tuple[str, ...]:
    tables, by_cause = read(lobby.tables, event_id), defaultdict(list)
    if tables.time_is_up:
        return ("Time is up: finish this hand, and the chips will be counted",)
    if last_hands := lobby_days.last_hands(read, event_id):
        return (last_hands,)
    for table in tables.stopped:
        by_cause[_cause(table)].append(table.number)
    return tuple(f"{_tables(numbers)} halted{cause}" for cause, numbers in by_cause.items())


def _cause(table: Stopped) -> str:
    if table.by_floor:
        return " by the floor"
    return ": waiting for players" if table.rule in _IS_SHORT else " while players are moved"


def _tables(numbers: list[int]) -> str:
    if len(numbers) > MOST_TABLES_NAMED:
        return f"{len(numbers)} tables are"
    *others, last = map(str, numbers)
    return f"Tables {', '.join(others)} and {last} are" if others else f"Table {last} is"
