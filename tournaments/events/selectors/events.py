"""Lists of a venue's events."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from tournaments.models import Event, Venue

# How long an event that is over, or that never started, stays on public lists.
LINGERS = timedelta(hours=12)


def current(venue: Venue, now: datetime) -> QuerySet[Event]:
    ahead = Q(starts_at__gte=now - LINGERS) & ~Q(status__in=Event.OVER)
    just_ended = Q(status__in=(Event.Status.FINISHED, Event.Status.BAGGED), ended_at__gte=now - LINGERS)
    listed = ahead | Q(status=Event.Status.RUNNING) | just_ended
    return tournaments(venue).filter(listed).order_by("starts_at", "pk")


def tournaments(venue: Venue) -> QuerySet[Event]:
    return venue.events.filter(stake_high=None)


def cash_games(venue: Venue) -> QuerySet[Event]:
    """Those that are open."""
    return venue.events.filter(stake_high__isnull=False, status=Event.Status.RUNNING).order_by("pk")


def later_nights(event: Event) -> QuerySet[Event]:
    """Those of its series that come after it and have not begun, soonest first."""
    later = Event.objects.filter(series=event.series_id or 0, starts_at__gt=event.starts_at, started_at=None)
    return later.exclude(status__in=Event.OVER).order_by("starts_at")
