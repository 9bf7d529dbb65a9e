"""The waitlist, and those who have been called from it. Every waiting phone is projected from these states."""

from collections.abc import Mapping

from tables.live import rows
from tables.live.store import Reader
from tournaments.core import sources
from tournaments.entries.selectors import field
from tournaments.events.selectors import windows


def order(read: Reader, event_id: int) -> Mapping[int, int]:
    """Each waiting entry's place in line."""
    read.watch(sources.field(event_id), sources.line(event_id))
    return {pk: place for place, pk in enumerate(field.waitlist(event_id).values_list("pk", flat=True), 1)}


def place_of(read: Reader, event_id: int, entry_id: int) -> int:
    read.watch(sources.line(event_id))
    if place := read.borrow(order, event_id).get(entry_id):
        return place
    # An entry that was read a moment after the line is at its end, until the change is announced.
    places = read(order, event_id)
    return places.get(entry_id, len(places) + 1)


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
