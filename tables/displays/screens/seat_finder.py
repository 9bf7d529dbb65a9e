"""The public page on which anybody can look a seat up by name."""

import re
from typing import TypedDict

from tables.displays.selectors import lobby, publicity
from tables.displays.selectors.lobby import Seated
from tables.live.store import Reader
from tournaments.core.names import name_key, search_form
from tournaments.models import Event, Venue

MOST_LISTED = 200


class SeatFinder(TypedDict):
    event: Event
    venue: Venue
    typed: str
    seats: list[Seated]
    more: int


def page(read: Reader, event: Event, typed: str) -> SeatFinder:
    """Only names as they are shown are searched, so a search gives away nothing that the house has shortened."""
    seats = read(lobby.seated, event.pk) if event.has_seats else ()
    shortened = read(publicity.at_event, event.pk).shortens
    found = [one for one in seats if not typed or _matches(typed, one.name, shortened=shortened)]
    more = max(0, len(found) - MOST_LISTED)
    return SeatFinder(event=event, venue=event.venue, typed=typed, seats=found[:MOST_LISTED], more=more)


def _matches(typed: str, name: str, *, shortened: bool) -> bool:
    if name_key(typed) in name_key(name):
        return True
    asked, words = _words(typed), _words(name)
    initials = tuple(word for word in words if shortened and len(word) == 1)
    return bool(asked) and all(one.startswith(initials) or any(word.startswith(one) for word in words) for one in asked)


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", search_form(name))
