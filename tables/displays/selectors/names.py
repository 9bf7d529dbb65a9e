"""Entries' names, without the cost of loading their rows."""

from django.db.models import QuerySet

from tournaments.core.names import shown_name
from tournaments.models import Entry


def names(entries: QuerySet[Entry]) -> tuple[str, ...]:
    return tuple(shown_name(*row) for row in entries.values_list("player__name", "namesake"))
