"""A line for each flight and day, for the tournament's one report."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Sum

from tournaments.days.selectors import carried, days, takings
from tournaments.models import Bag, Event


class Line(NamedTuple):
    label: str
    code: str
    started_at: datetime | None
    ended_at: datetime | None
    entries: int  # that were bought on it
    bags: int
    chips: int


def of_days_so_far(event: Event) -> list[Line]:
    """None, unless earlier days have moved into this one."""
    if not carried.is_opened(event):
        return []
    played = days.standing(event).filter(pk__in=carried.so_far(event))
    sealed = Bag.objects.filter(event__in=played, voided=False).values_list("event")
    bagged = {pk: (count, int(chips)) for pk, count, chips in sealed.annotate(Count("pk"), Sum("chips"))}
    entries = takings.of_tournament(event).entries
    return [
        Line(one.day.label, one.code, one.started_at, one.ended_at, entries[one.pk], *bagged.get(one.pk, (0, 0)))
        for one in played
    ]
