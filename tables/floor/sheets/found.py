"""The players whom the floor's search finds."""

from typing import TypedDict

from tables.days.selectors import found_bags
from tables.desk.selectors import search
from tournaments.models import Entry, Event


class Matches(TypedDict):
    typed: str
    entries: list[tuple[Entry, bool]]  # each with whether Enter opens it
    bags: list[found_bags.FoundBag]
    more: int


def matches(event: Event, typed: str) -> Matches:
    if not typed:
        return Matches(typed="", entries=[], bags=[], more=0)
    found = search.find(event, typed)
    entries = [(one, one == found.to_open) for one in found.entries]
    return Matches(typed=typed, entries=entries, bags=found_bags.matching(event, typed), more=found.more)
