"""Entries' names as the public sees them, without the cost of loading their rows."""

from django.db.models import QuerySet

from tables.displays.selectors import publicity
from tables.live.store import Reader
from tournaments.models import Entry


def names(read: Reader, event_id: int, entries: QuerySet[Entry]) -> tuple[str, ...]:
    naming = read(publicity.naming, event_id)
    return tuple(naming.of(*row) for row in entries.values_list("player__name", "namesake"))
