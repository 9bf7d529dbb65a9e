"""Entries' names, without the cost of loading their rows."""

from django.db.models import QuerySet

from tournaments.models import Entry


def shown_name(name: str, namesake: int) -> str:
    """As `Entry.name` has it."""
    return name if namesake == 1 else f"{name} ({namesake})"


def names(entries: QuerySet[Entry]) -> tuple[str, ...]:
    return tuple(shown_name(*row) for row in entries.values_list("player__name", "namesake"))
