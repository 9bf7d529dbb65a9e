"""The room as a whole: the order in which tables break, a draw with real cards, and a count of every stack."""

from datetime import datetime
from typing import NamedTuple, TypedDict

from rules_engine.room import seating
from tables.models import EventTable, Seat
from tables.seating.selectors import room
from tournaments.entries.selectors import field
from tournaments.models import Entry, Event


class InOrder(NamedTuple):
    table: EventTable
    earlier: int  # the positions that its two buttons ask for
    later: int


class RoomSheet(TypedDict):
    order: list[InOrder]


class DrawPage(TypedDict):
    entries: list[Entry]
    tables: list[seating.Table]
    why_not: str


class CountPage(TypedDict):
    seats: list[Seat]
    field: field.Field


def room_context(event: Event) -> RoomSheet:
    tables = enumerate(event.tables.order_by("break_order", "pk"), 1)
    return RoomSheet(order=[InOrder(table, position - 1, position + 1) for position, table in tables])


def draw_page(event: Event, now: datetime) -> DrawPage:
    if event.status != Event.Status.SIGN_UP:
        drawn = "The seats have been drawn. To change one, tap the player on the floor's map."
        return DrawPage(entries=[], tables=[], why_not=drawn)
    entries = list(field.unseated(event).order_by("player__search_name", "number"))
    tables = sorted(room.view(event, now).room.spares, key=lambda table: table.number)
    return DrawPage(entries=entries, tables=tables, why_not="" if entries else "Nobody has registered yet.")


def count_page(event: Event) -> CountPage:
    return CountPage(seats=list(room.seats(event)), field=field.summary(event))
