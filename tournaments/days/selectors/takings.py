"""What each of a tournament's days has put into its pool."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Sum
from django.db.models.functions import Coalesce

from tournaments.days.selectors import days
from tournaments.entries.selectors import field
from tournaments.models import Event


@dataclass(frozen=True)
class Takings:
    """By the id of the event in which the entries were bought, wherever they are now."""

    entries: Counter[int]
    cents: Counter[int]


def of_tournament(event: Event) -> Takings:
    entries = field.of_all_days(event).values_list(Coalesce("bought_in", "event")).annotate(Count("pk"))
    pooled = field.pooled(event).values_list(Coalesce("entry__bought_in", "entry__event")).annotate(Sum("pool"))
    return Takings(Counter(dict(entries)), Counter({pk: int(cents) for pk, cents in pooled}))


def by_day(event: Event, pool: int) -> list[tuple[str, int]]:
    """The parts that add up to the pool."""
    cents = of_tournament(event).cents
    parts = [
        (f"Day {one.day.label}", cents[one.pk]) for one in days.standing(event) if one.day.is_flight or cents[one.pk]
    ]
    return parts + [("From the house, to the prizes", pool - cents.total())] * (pool != cents.total())
