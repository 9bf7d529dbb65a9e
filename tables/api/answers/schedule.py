"""A venue, and the lists of its events that the public is shown."""

from django.http import Http404

from tables.api.answers import event
from tables.api.answers.base import Shape
from tables.api.answers.event import ListedEvent, Named
from tables.displays.screens.pages import MOST_EVENTS
from tables.displays.selectors import days, programme
from tables.festivals import selectors as festivals
from tables.live import states
from tables.live.store import Reader
from tournaments.core import sources
from tournaments.events.selectors.events import LINGERS
from tournaments.models import Venue


class PublicVenue(Shape):
    code: str
    name: str
    time_zone: str
    currency: str
    leagues: tuple[Named, ...]
    festivals: tuple[Named, ...]
    """Those with an event that is to come, is being played, or has only just ended."""


class PublicFestival(Shape):
    code: str
    name: str
    description: str
    venue: str
    """The venue's code."""


def venue(read: Reader, row: Venue) -> PublicVenue:
    house = read(states.house, row.pk)
    read.watch(sources.leagues(row.organisation_id))
    current = festivals.current(row, read.now)
    for one in current:
        for moments in festivals.events_of(one).values_list("starts_at", "ended_at"):
            read.changes_at(*(moment + LINGERS for moment in moments if moment))
    return PublicVenue(
        code=house.code,
        name=house.name,
        time_zone=house.zone.key,
        currency=house.currency,
        leagues=tuple(Named(**one) for one in row.leagues.order_by("pk").values("code", "name")),
        festivals=tuple(Named(code=one.code, name=one.name) for one in current),
    )


def of_venue(read: Reader, venue_id: int) -> tuple[ListedEvent, ...]:
    listed = read(programme.tournaments, venue_id)[:MOST_EVENTS]
    read.changes_at(*(one.until for one in listed))
    return tuple(event.listed(read, one.pk) for one in listed)


def festival(read: Reader, festival_id: int) -> PublicFestival:
    found = _programme(read, festival_id)
    house = read(states.house, found.venue_id)
    return PublicFestival(code=found.code, name=found.name, description=found.description, venue=house.code)


def of_festival(read: Reader, festival_id: int) -> tuple[ListedEvent, ...]:
    return tuple(event.listed(read, pk) for pk in _programme(read, festival_id).events)


def of_tournament(read: Reader, event_id: int) -> tuple[ListedEvent, ...]:
    """Of any one of its days."""
    plan = read(days.plan, event_id)
    event_ids = [*(one.pk for one in plan.days), *plan.cancelled] if plan else [event_id]
    return tuple(sorted((event.listed(read, pk) for pk in event_ids), key=lambda one: one.starts_at))


def _programme(read: Reader, festival_id: int) -> festivals.Programme:
    if (found := read(festivals.programme, festival_id)) is None:
        raise Http404
    return found
