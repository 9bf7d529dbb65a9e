"""The waitlist, and those who have been called from it."""

from tables.live import rows
from tables.live.store import Reader
from tournaments.core import sources
from tournaments.entries.selectors import field, line
from tournaments.events.selectors import windows


def place(read: Reader, event_id: int, entry_id: int) -> int:
    read.watch(sources.line(event_id))
    return max(1, line.place(entry_id))  # they may have been called since their own state was read


def moves(read: Reader, event_id: int) -> bool:
    """Whether there is any point in waiting."""
    event = rows.terms(read, event_id)
    return windows.calls_waitlist(event) or event.opens_later is not None


def has_alternates(read: Reader, event_id: int) -> bool:
    event = rows.terms(read, event_id)
    if event.entry_open or not read(moves, event_id):
        return False
    read.watch(sources.field(event_id))
    return windows.alternates_to_come(event).exists()


def too_late(read: Reader, event_id: int) -> frozenset[int]:
    """The entries that hold a place and can no longer take a seat."""
    event = rows.terms(read, event_id)
    if event.entry_open:
        return frozenset()
    read.watch(sources.field(event_id))
    return frozenset(entry.pk for entry in field.unseated(event_id) if windows.is_too_late(event, entry))
