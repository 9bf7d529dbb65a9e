"""What a drawer should hold, and the money that has not reached one."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Max, Prefetch, Q, QuerySet, Sum

from tournaments.models import DrawerCount, DrawerLine, Payment, Shift, Staff, Venue

CASH = Payment.Method.CASH
MOST_BUNDLES = 30


@dataclass(frozen=True)
class Drawer:
    """A shift's figures. Cents that went out are negative."""

    shift: Shift
    sums: Counter[tuple[str, str]]  # by method and kind
    corrected: int  # what corrections since the close would add to the cash expected
    counts: list[DrawerCount]

    def total(self, method: str) -> int:
        return sum(cents for (one, _), cents in self.sums.items() if one == method)

    @property
    def expected(self) -> int:
        return self.shift.opening_float + self.total(CASH)

    @property
    def counted(self) -> int | None:
        return self.counts[-1].cents if self.counts else None

    @property
    def over(self) -> int | None:
        return None if self.counted is None else self.counted - self.expected


@dataclass
class Bundle:
    """What one person has taken and paid in one event, outside any shift."""

    staff_id: int | None
    name: str
    event_id: int
    event: str
    through: int = 0  # its latest line
    at: datetime | None = None
    sums: Counter[str] = field(default_factory=Counter)  # by method


def open_shift(staff: Staff) -> Shift | None:
    return Shift.objects.filter(cashier=staff, closed_at=None).first()


def shifts(venue: Venue) -> QuerySet[Shift]:
    """The open ones, and then the latest first."""
    counts = Prefetch("counts", DrawerCount.objects.select_related("logged__staff").order_by("pk"))
    rows = venue.shifts.select_related("cashier").prefetch_related(counts).alias(is_closed=Q(closed_at__isnull=False))
    return rows.order_by("is_closed", "-number")


def drawers(listed: Iterable[Shift]) -> list[Drawer]:
    if not (by_id := {shift.pk: shift for shift in listed}):
        return []
    sums, corrected = {pk: Counter[tuple[str, str]]() for pk in by_id}, Counter[int]()
    lines = DrawerLine.objects.filter(shift__gte=min(by_id), shift__lte=max(by_id))
    grouped = lines.values_list("shift", "is_after_close", "method", "kind").annotate(Sum("cents"))
    for pk, is_after_close, method, kind, cents in (row for row in grouped if row[0] in by_id):
        if not is_after_close:
            sums[pk][method, kind] = int(cents)
        elif method == CASH:
            corrected[pk] += int(cents)
    return [Drawer(shift, sums[pk], corrected[pk], list(shift.counts.all())) for pk, shift in by_id.items()]


def drawer(shift: Shift) -> Drawer:
    return drawers(shifts(shift.venue).filter(pk=shift.pk))[0]


def lines(shift: Shift) -> QuerySet[DrawerLine]:
    papers = ("payment__entry__player", "payment__event", "payout__entry__player", "payout__event")
    related = ("event", "staff", "logged", "transfer__payer__player", "transfer__payee__player", *papers)
    return shift.lines.select_related(*related).order_by("pk")


def outside_drawers(venue: Venue) -> QuerySet[DrawerLine]:
    return DrawerLine.objects.filter(shift=None, event__venue=venue)


def bundles(venue: Venue) -> list[Bundle]:
    """The latest first. One that comes to nothing is left out.

    Programs have a limit of their own, since one that sells a season's entries would push a dealer's cash off the list.
    """
    found: dict[tuple[int | None, int], Bundle] = {}
    grouped = outside_drawers(venue).values_list("staff", "staff__name", "event", "event__name", "method")
    for staff, name, event, title, method, cents, last, at in grouped.annotate(Sum("cents"), Max("pk"), Max("at")):
        bundle = found.setdefault((staff, event), Bundle(staff, name or "An unnamed dealer", event, title))
        bundle.sums[method] = int(cents)
        if last > bundle.through:
            bundle.through, bundle.at = last, at
    standing = [bundle for bundle in found.values() if any(bundle.sums.values())]
    standing.sort(key=lambda bundle: -bundle.through)
    programs = set(venue.staff.exclude(token=None).values_list("pk", flat=True)) if len(standing) > MOST_BUNDLES else ()
    of_people = [bundle for bundle in standing if bundle.staff_id not in programs][:MOST_BUNDLES]
    of_programs = [bundle for bundle in standing if bundle.staff_id in programs][:MOST_BUNDLES]
    return sorted(of_people + of_programs, key=lambda bundle: -bundle.through)
