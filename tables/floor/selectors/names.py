"""Entries by name, read without the rest of their rows."""

from typing import NamedTuple

from django.db.models import QuerySet

from tournaments.core.names import shown_name
from tournaments.models import Entry


class Named(NamedTuple):
    pk: int
    name: str


def of(entries: QuerySet[Entry]) -> tuple[Named, ...]:
    found = entries.values_list("pk", "player__name", "namesake")
    return tuple(Named(pk, shown_name(name, namesake)) for pk, name, namesake in found)
