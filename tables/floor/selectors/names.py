"""Entries by name, read without the rest of their rows."""

from typing import NamedTuple

from django.db.models import QuerySet

from tournaments.models import Entry, Player


class Named(NamedTuple):
    pk: int
    name: str


def of(entries: QuerySet[Entry]) -> tuple[Named, ...]:
    found = entries.values_list("pk", "player__name", "namesake")
    return tuple(Named(pk, shown(name, namesake)) for pk, name, namesake in found)


def shown(name: str, namesake: int) -> str:
    return name if namesake == 1 else Entry(player=Player(name=name), namesake=namesake).name
