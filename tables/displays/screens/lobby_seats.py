"""The seat list that stays beside the clock for those who come after the start.

A television fetches it, so that a bust neither reads nor sends it again.
"""

from enum import Enum, auto
from typing import NamedTuple

from tables.days.selectors.awaiting import day_to_start
from tables.displays.selectors import arrivals, line, listing, lobby, publicity
from tables.displays.selectors.lobby import Seated
from tables.live import states
from tables.live.store import Reader

LARGE_FIELD = 200  # players


class _Whose(Enum):
    EVERYBODY = auto()
    AWAITED = auto()


class Asking(NamedTuple):
    every: int  # seconds, after which those who have gone out or arrived are taken off
    as_of: str  # changes when a seat or a name in the list may have become wrong, and it is then asked for at once


def asking(read: Reader, event_id: int) -> Asking | None:
    """None while there is no list."""
    if not is_wanted(read, event_id):
        return None
    as_of = f"{read(lobby.tables, event_id).newest_seat} {read(publicity.at_event, event_id).names}"
    return Asking(10 if read(states.summary, event_id).left <= LARGE_FIELD else 60, as_of)


def is_wanted(read: Reader, event_id: int) -> bool:
    return _whose(read, event_id) is not None


def listed(read: Reader, event_id: int) -> tuple[Seated, ...]:
    whose = _whose(read, event_id)
    return read(lobby.seated if whose is _Whose.EVERYBODY else arrivals.awaited, event_id) if whose else ()


def _whose(read: Reader, event_id: int) -> _Whose | None:
    event, started = read(listing.listing, event_id), read(arrivals.started_at, event_id)
    if not (event.is_running and started):
        return None
    if read(day_to_start, event_id):
        return _Whose.EVERYBODY
    settled, given_up = started + arrivals.FIRST_MINUTES, started + arrivals.AWAITED_FOR
    read.changes_at(settled, given_up)
    is_filling = event.entry_open or read(line.has_alternates, event_id)
    if read.now < settled or (is_filling and read(lobby.tables, event_id).in_play > 1):
        return _Whose.EVERYBODY
    is_in_time = is_filling or read.now < given_up
    return _Whose.AWAITED if is_in_time and read(arrivals.any_awaited, event_id) else None
