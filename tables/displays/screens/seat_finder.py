"""The public page on which anybody can look a seat up by name."""

import re
from typing import TypedDict

from tables.displays.selectors import lobby, publicity
from tables.displays.selectors.lobby import Seated
from tables.live.store import Reader
from tournaments.core.names import name_key, search_form
from tournaments.models import Event, Venue
from tournaments.publicity.selectors import Choices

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
    chosen = read(publicity.at_event, event.pk)
    # Shortening drops whole words, such as a nickname or the "van" of a surname.
    forms = {typed, chosen.word(typed)} if len(_words(typed)) > 1 else {typed}
    found = [one for one in seats if not typed or any(_matches(form, one.name, chosen) for form in forms)]
    more = max(0, len(found) - MOST_LISTED)
    return SeatFinder(event=event, venue=event.venue, typed=typed, seats=found[:MOST_LISTED], more=more)


def _matches(typed: str, name: str, chosen: Choices) -> bool:
    if name_key(typed) in name_key(name):
        return True
    asked, words = _words(typed), _words(name)
    initials = tuple(word for word in words if chosen.shortens and len(word) == 1)
    return bool(asked) and all(one.startswith(initials) or any(word.startswith(one) for word in words) for one in asked)


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", search_form(name))
