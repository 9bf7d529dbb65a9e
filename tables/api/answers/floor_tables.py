"""An event's tables and who sits at them, as staff see them."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from tables.api.answers.base import Shape
from tables.models import EventTable, Seat
from tables.seating.selectors import room, rounds
from tournaments import models


class TakenSeat(Shape):
    seat: int
    entry: int
    name: str
    presence: str
    """`expected`, `present` or `away`."""
    chips: int | None
    """The stack, or its last count. Null if nobody has counted it."""
    chips_tracked: bool
    """The tablet follows every bet, so `chips` is the stack between hands."""
    locked: bool
    """The player is not moved to balance tables."""


class FloorTable(Shape):
    number: int
    size: int
    in_play: bool
    mode: str
    """Its tablet's: `seats` or `action`."""
    halted: bool
    button: int | None
    """The seat where the button was last known to be."""
    hand_number: int
    """It rises whenever the button moves. Send it as `seen`."""
    hand_for_hand_state: str | None
    """While play is hand for hand: `playing`, `done`, or `stopped` if it cannot deal."""
    blocked: tuple[int, ...]
    """Seats that nobody may take."""
    seats: tuple[TakenSeat, ...]


def of_tables(event: models.Event, now: datetime, tables: Sequence[EventTable]) -> list[FloorTable]:
    taken: defaultdict[int, list[TakenSeat]] = defaultdict(list)
    for seat in room.seats(event).filter(table__in=tables):
        taken[seat.table_id].append(_seat(seat))
    turns = {row.pk: state for row, state in rounds.states(room.view(event, now))} if event.hand_for_hand else {}
    return [
        FloorTable(
            number=table.number,
            size=table.size,
            in_play=table.is_open,
            mode=table.mode,
            halted=bool(table.held or table.halted),
            button=table.positions.button if table.is_open and table.positions else None,
            hand_number=table.hand_number,
            hand_for_hand_state=turns.get(table.pk),
            blocked=tuple(table.blocked),
            seats=tuple(taken[table.pk]),
        )
        for table in tables
    ]


def _seat(seat: Seat) -> TakenSeat:
    return TakenSeat(
        seat=seat.number,
        entry=seat.entry_id,
        name=seat.entry.name,
        presence=seat.presence,
        chips=seat.entry.chips if seat.is_tracked or seat.entry.counted_at else None,
        chips_tracked=seat.is_tracked,
        locked=seat.locked,
    )
