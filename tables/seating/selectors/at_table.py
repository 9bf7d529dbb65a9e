"""What is read of one table at every hand."""

from collections.abc import Collection
from datetime import datetime

from tables.models import EventTable, Move, Seat
from tournaments.models import Penalty, sql

_SEATS = sql.Select(Seat, "seat.table_id = %s ORDER BY seat.number", "entry", "entry__player")
_PENALTIES = sql.Select(Penalty, "entry_id IN (SELECT entry_id FROM tables_seat WHERE table_id = %s) ORDER BY id")
_WAITING_MOVES = sql.Select(Move, "waiting AND entry_id IN ({})")


def seats(table: EventTable) -> list[Seat]:
    """In order, with their entries and players."""
    found = _SEATS.all(table.pk)
    for seat in found:
        seat.table = table
    return found


def penalties(table: EventTable, now: datetime) -> list[Penalty]:
    """Those that are being served."""
    return [penalty for penalty in _PENALTIES.all(table.pk) if penalty.is_served_at(now)]


def waiting_moves(entry_ids: Collection[int]) -> list[Move]:
    """Those that these players make once their hand is over."""
    return _WAITING_MOVES.among(entry_ids)
