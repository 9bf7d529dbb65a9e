"""Rows that many loaders need, read once for all of them. They are shared, so they are never altered.

Only loaders see them. The screens are projected from frozen states.
"""

from tables.live.store import Reader
from tournaments.core import sources
from tournaments.models import Event, sql

_EVENT = sql.Select(Event, "event.id = %s", "venue")


class Removed(Exception):
    """The event was a day that has been taken away again. Its sockets are about to be closed."""


def terms(read: Reader, event_id: int) -> Event:
    """The event and its venue, for a state that shows neither the level nor the clock."""
    read.watch(sources.everything(event_id), sources.terms(event_id))
    return read.borrow(_event, event_id)


def staged(read: Reader, event_id: int) -> Event:
    """The same, for a state that follows the level too."""
    read.watch(sources.stage(event_id))
    return terms(read, event_id)


def clocked(read: Reader, event_id: int) -> Event:
    """The same, for a state that follows the whole row."""
    read.watch(sources.clock(event_id))
    return staged(read, event_id)


def _event(read: Reader, event_id: int) -> Event:
    read.watch(*(source(event_id) for source in (sources.everything, sources.terms, sources.stage, sources.clock)))
    if (event := _EVENT.first(event_id)) is None:
        raise Removed
    return event
