"""Which events are in a festival."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet
from django.http import Http404

from tables.live.store import Reader
from tournaments.core import sources
from tournaments.events.selectors.events import LINGERS
from tournaments.models import Event, Festival, Venue


@dataclass(frozen=True)
class Programme:
    code: str
    name: str
    description: str
    venue_id: int
    events: tuple[int, ...]  # in the order in which they start


def by_code(code: str) -> Festival:
    festival = Festival.objects.select_related("venue").filter(code=code).first()
    if festival is None:
        raise Http404
    return festival


def events_of(festival: Festival) -> QuerySet[Event]:
    """With every day of its tournaments, and those that were cancelled."""
    chosen = festival.events.all()
    listed = Q(pk__in=chosen.values("pk")) | Q(tournament__in=chosen.exclude(tournament=None).values("tournament"))
    return Event.objects.filter(listed).order_by("starts_at", "pk")


def of_tournament(tournament_id: int) -> QuerySet[Festival]:
    return Festival.objects.filter(events__tournament=tournament_id).distinct().order_by("pk")


def current(venue: Venue, now: datetime) -> list[Festival]:
    """Those with an event that is to come, is being played, or has only just ended."""
    since = now - LINGERS
    is_current = Q(starts_at__gte=since) | Q(ended_at__gte=since) | Q(status=Event.Status.RUNNING)
    is_current &= ~Q(status=Event.Status.CANCELLED)
    return [one for one in venue.festivals.order_by("pk") if events_of(one).filter(is_current).exists()]


def programme(read: Reader, festival_id: int) -> Programme | None:
    """None once it has been deleted."""
    read.watch(sources.festival(festival_id))
    if (festival := Festival.objects.filter(pk=festival_id).first()) is None:
        return None
    read.watch(sources.venue(festival.venue_id))
    events = tuple(events_of(festival).values_list("pk", flat=True))
    return Programme(festival.code, festival.name, festival.description, festival.venue_id, events)
