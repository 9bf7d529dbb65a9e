"""The number that a new cash table is offered."""

from datetime import datetime, timedelta
from itertools import count

from django.db.models import Q

from tables.models import EventTable
from tournaments.models import Event, Venue

SOON = timedelta(hours=8)  # a tournament that starts within this keeps its tables


def free_table(venue: Venue, now: datetime) -> int:
    """The lowest number that is neither in use nor set aside for a tournament."""
    planned = Q(event__stake_high=None, event__starts_at__range=(now - SOON, now + SOON))
    loans = EventTable.objects.filter(planned | Q(is_open=True), table__venue=venue)
    taken = set(loans.exclude(event__status__in=Event.OVER).values_list("number", flat=True))
    return next(number for number in count(1) if number not in taken)
