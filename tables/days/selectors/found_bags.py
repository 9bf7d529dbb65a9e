"""The floor's search on a later day, while its players are still in the days before it."""

from typing import NamedTuple

from rules_engine.days.bags import Fate
from tables.days.selectors.draw import spot_of
from tables.desk.selectors import search
from tournaments.days.selectors import carried, days
from tournaments.models import Bag, Event


class FoundBag(NamedTuple):
    entry_id: int
    code: str  # of the day that has the entry
    name: str
    words: str


def matching(later_day: Event, typed: str) -> list[FoundBag]:
    if not carried.awaits_bags(later_day):
        return []
    return [
        FoundBag(bag.entry_id, day.code, bag.entry.name, f"{bag.chips:,} from day {day.day.label}{_fate(bag)}")
        for day in days.feeding(later_day)
        if day.is_bagged
        for bag in days.bags(day).filter(entry__in=search.find(day, typed).entries)
    ]


def _fate(bag: Bag) -> str:
    if spot := spot_of(bag):
        return f": {spot}"
    return {Fate.SURRENDERED.value: ", surrendered", Fate.ADDED.value: ", added to their other bag"}.get(bag.fate, "")
