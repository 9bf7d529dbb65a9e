"""How near a day is to its end."""

from decimal import Decimal
from typing import NamedTuple

from tables.bagging.selectors import last_hands
from tables.live import rows
from tables.live.store import Reader
from tournaments.core import sources
from tournaments.days.selectors import days, ends


class Bagging(NamedTuple):
    hands: int  # that the floor called
    bags: int


class Due(NamedTuple):
    """Each is 0 if the day does not end by it."""

    level: int
    percent: Decimal
    players: int  # that the percentage comes to, once that is known


def due(read: Reader, event_id: int) -> Due:
    """Of a tournament's day. A last level no longer counts once the floor has taken the clock past it."""
    read.watch(sources.field(event_id))
    event = rows.staged(read, event_id)
    if event.tournament_id is None:
        return Due(0, Decimal(0), 0)
    level = 0 if ends.clock_stops_after(event) is None else event.day.last_level
    return Due(level, event.day.percent_left, ends.players_left(event))


def hands_called(read: Reader, event_id: int) -> int | None:
    """None until the floor calls the last hands."""
    called = last_hands.call(rows.terms(read, event_id))
    return called.data["hands"] if called else None


def hands_left(read: Reader, event_id: int, table: int) -> int | None:
    """Of those that were called, how many this table has still to deal. Only its own hands make that stale."""
    event = rows.terms(read, event_id)
    read.watch(*map(sources.table, event.tables.filter(number=table).values_list("table", flat=True)))
    called = last_hands.call(event)
    return last_hands.left(called, table) if called else None


def bagging(read: Reader, event_id: int) -> Bagging | None:
    if (hands := read(hands_called, event_id)) is None:
        return None
    read.watch(sources.bags(event_id))
    return Bagging(hands, days.bags(rows.terms(read, event_id)).count())
