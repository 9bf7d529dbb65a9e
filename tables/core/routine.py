"""What every hand writes. A change that wrote nothing else has altered no count, so little can follow from it."""

from collections.abc import Sequence

from tables.models import EventTable, Fact, Hand, Seat
from tournaments.models import Action, ChipChange, Entry, LogEntry
from tournaments.models.watched import Write


def is_routine(write: Write) -> bool:
    match write.row:
        case Hand() | Fact():
            return True
        case Entry():
            return write.only("chips", "counted_at")
        case Seat(after_hand=None):
            return write.only("hand", "from_waitlist", "owes_blind", "posts")
        case EventTable():
            return write.only("positions_data", "button_at", "hand_number", "games_data")
        case LogEntry(action=Action.NEXT_HAND, undone=False) | ChipChange(why=ChipChange.Why.COLLECTION):
            return True
    return False


def tables_in_play(written: Sequence[Write]) -> set[int]:
    """The ids of the event's tables at which anything was written."""
    rows = [write.row for write in written]
    loans = {row.pk for row in rows if isinstance(row, EventTable)}
    return loans | {row.table_id for row in rows if isinstance(row, Hand | Seat)}
