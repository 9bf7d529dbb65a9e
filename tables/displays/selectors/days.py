"""What anybody may know of a tournament's flights and days. A one-day event has no plan, and reads nothing more."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from django.db.models import Count
from django.db.models.functions import Coalesce

from tables.live import rows
from tables.live.store import Reader
from tournaments.core import sources
from tournaments.days.selectors import days
from tournaments.entries.selectors import field
from tournaments.models import Bag, Event


@dataclass(frozen=True)
class PublicDay:
    pk: int
    code: str
    name: str
    label: str
    number: int
    is_flight: bool
    starts_at: datetime
    status: Event.Status
    last_level: int
    percent_left: Decimal
    is_drawn: bool  # from the bags of the days before it
    is_opened: bool

    @classmethod
    def of(cls, event: Event) -> "PublicDay":
        day = event.day
        return cls(
            pk=event.pk,
            code=event.code,
            name=event.name,
            label=day.label,
            number=day.number,
            is_flight=day.is_flight,
            starts_at=event.starts_at,
            status=Event.Status(event.status),
            last_level=day.last_level,
            percent_left=day.percent_left,
            is_drawn=day.drawn_at is not None,
            is_opened=day.opened_at is not None,
        )

    @property
    def awaits_bags(self) -> bool:
        return self.number > 1 and not self.is_opened

    @property
    def is_bagged(self) -> bool:
        return self.status == Event.Status.BAGGED


@dataclass(frozen=True)
class Plan:
    """A tournament, as seen from one of its days."""

    pk: int
    name: str
    today: PublicDay
    days: tuple[PublicDay, ...]  # in the order of play, without those that were cancelled
    cancelled: tuple[int, ...]

    @property
    def next_day(self) -> PublicDay | None:
        return self.after(self.today)

    def after(self, day: PublicDay) -> PublicDay | None:
        return next((one for one in self.days if one.number > day.number), None)

    @property
    def feeding(self) -> tuple[PublicDay, ...]:
        """The flights, or the one day, whose bags start today."""
        earlier = [one for one in self.days if one.number < self.today.number]
        return tuple(one for one in earlier if one.number == earlier[-1].number)

    @property
    def has_moved_on(self) -> bool:
        """Whether a later day has taken today's entries."""
        return self.today.is_bagged and any(one.is_opened and one.number > self.today.number for one in self.days)


@dataclass(frozen=True)
class Tally:
    bought: Mapping[int, int]  # entries, by the day on which they were bought
    bags: Mapping[int, int]  # by the day on which they were sealed

    @property
    def entries(self) -> int:
        return sum(self.bought.values())


def plan(read: Reader, event_id: int) -> Plan | None:
    event = rows.terms(read, event_id)
    if event.tournament_id is None:
        return None
    read.watch(sources.venue(event.venue_id))
    joined = days.of_tournament(event.tournament_id).select_related("tournament")
    read.watch(*map(sources.terms, joined.values_list("pk", flat=True)))
    found = {one.pk: one for one in joined}
    if (today := found.get(event_id)) is None or today.tournament is None:
        return None
    standing = tuple(PublicDay.of(one) for one in found.values() if one.status != Event.Status.CANCELLED)
    cancelled = tuple(one.pk for one in found.values() if one.status == Event.Status.CANCELLED)
    return Plan(today.tournament.pk, today.tournament.name, PublicDay.of(today), standing, cancelled)


def tally(read: Reader, event_id: int) -> Tally:
    """Of the whole tournament. A day keeps its figures once its entries have moved on."""
    tournament_id = rows.terms(read, event_id).tournament_id
    return read(_tally, tournament_id) if tournament_id else Tally({}, {})


def _tally(read: Reader, tournament_id: int) -> Tally:
    read.watch(sources.tournament(tournament_id))
    if (event := days.of_tournament(tournament_id).first()) is None:
        return Tally({}, {})
    bought = field.of_all_days(event).values_list(Coalesce("bought_in", "event")).annotate(Count("pk"))
    sealed = Bag.objects.filter(event__tournament=tournament_id, voided=False)
    return Tally(dict(bought.order_by()), dict(sealed.values_list("event").annotate(Count("pk")).order_by()))
