"""The players whom the floor's search finds."""

from typing import TypedDict

from tables.desk.selectors import search
from tournaments.models import Entry, Event


class Matches(TypedDict):
    typed: str
    entries: list[tuple[Entry, bool]]  # each with whether Enter opens it
    more: int


def matches(event: Event, typed: str) -> Matches:
    if not typed:
        return Matches(typed="", entries=[], more=0)
    found = search.find(event, typed)
    return Matches(typed=typed, entries=[(one, one == found.to_open) for one in found.entries], more=found.more)
