"""A venue, and which of its events the public is shown."""

from datetime import datetime
from typing import NamedTuple

from tables.live.store import Reader
from tournaments.core import sources
from tournaments.events.selectors import events
from tournaments.models import Event, Venue


class Listed(NamedTuple):
    pk: int
    starts_at: datetime
    until: datetime | None  # time alone takes it off the list, unless it is being played


class OpenGame(NamedTuple):
    pk: int
    code: str
    name: str


def tournaments(read: Reader, venue_id: int) -> tuple[Listed, ...]:
    read.watch(sources.venue(venue_id))
    current = events.current(Venue(pk=venue_id), read.now).values_list("pk", "status", "starts_at", "ended_at")
    return tuple(
        Listed(pk, starts_at, None if status == Event.Status.RUNNING else (ended_at or starts_at) + events.LINGERS)
        for pk, status, starts_at, ended_at in current
    )


def cash_games(read: Reader, venue_id: int) -> tuple[OpenGame, ...]:
    read.watch(sources.venue(venue_id))
    return tuple(map(OpenGame._make, events.cash_games(Venue(pk=venue_id)).values_list(*OpenGame._fields)))
