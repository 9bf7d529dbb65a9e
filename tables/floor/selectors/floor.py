"""What the floor's screens and sheets share."""

from rules_engine.room.plans import Move, Plan
from tables.models import EventTable, Seat
from tables.seating.selectors import layout
from tournaments.entries.selectors import field
from tournaments.models import Entry, Event

MOST_LISTED = 12


def named_moves(event: Event, plan: Plan) -> list[tuple[Entry, Move]]:
    entries = field.entries(event).in_bulk([move.entry for move in plan.moves])
    return [(entries[move.entry], move) for move in plan.moves]


def table_chairs(table: EventTable) -> list[layout.Chair[Seat]]:
    return layout.chairs(table, table.seats.select_related("entry__player"))
