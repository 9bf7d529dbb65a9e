"""Lists of a venue's events."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from tournaments.models import Event, Venue

# How long an event that is over, or that never started, stays on public lists.
LINGERS = timedelta(hours=12)


def current(venue: Venue, now: datetime) -> QuerySet[Event]:
    ahead = Q(starts_at__gte=now - LINGERS) & ~Q(status__in=Event.OVER)
    listed = ahead | Q(status=Event.Status.RUNNING) | Q(status=Event.Status.FINISHED, ended_at__gte=now - LINGERS)
    return tournaments(venue).filter(listed).order_by("starts_at", "pk")


def tournaments(venue: Venue) -> QuerySet[Event]:
    return venue.events.filter(stake_high=None)


def cash_games(venue: Venue) -> QuerySet[Event]:
    """Those that are open."""
    return venue.events.filter(stake_high__isnull=False, status=Event.Status.RUNNING).order_by("pk")
