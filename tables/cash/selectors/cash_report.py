"""A gaming day's hands and money, by table and by dealer, from the two ledgers. Amounts are cents."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any

from django.db.models import Count, Max, Q, QuerySet, Sum

from tables.models import EventTable
from tournaments.models import Action, ChipChange, Entry, Event, LogEntry, Payment, Staff, Venue
from tournaments.money.cents import cents_per_unit

_SUMS = {
    "dealt": Sum("hands", default=0),
    "collected": Sum("amount", filter=Q(why=ChipChange.Why.COLLECTION), default=0),
    "carried": Sum("amount", filter=Q(why=ChipChange.Why.CARRIED), default=0),
    "taken": Sum("payment__cash", filter=~Q(why=ChipChange.Why.CASH_OUT), default=0),
    "paid": Sum("payment__cash", filter=Q(why=ChipChange.Why.CASH_OUT), default=0),
}


@dataclass(frozen=True)
class Figures:
    hands: int = 0
    collection: int = 0
    buy_ins: int = 0  # with top-ups
    cash_outs: int = 0
    moved: int = 0  # brought from other tables, less what was taken to them

    @classmethod
    def of(cls, sums: dict[str, Any], venue: Venue) -> "Figures":
        unit = cents_per_unit(venue.currency)
        return cls(sums["dealt"], -sums["collected"] * unit, sums["taken"], -sums["paid"], sums["carried"] * unit)

    @property
    def net(self) -> int:
        return self.buy_ins + self.moved - self.cash_outs - self.collection


@dataclass(frozen=True)
class TableRow:
    table: EventTable
    brought: int  # on the table when the day began
    figures: Figures
    carried_on: bool  # the table was played on a later day, where it is checked
    stacks: int | None  # what is really there; None while nobody tracks it

    @property
    def left(self) -> int:
        return self.brought + self.figures.net

    @property
    def difference(self) -> int:
        return 0 if self.carried_on or self.stacks is None else self.stacks - self.left

    @property
    def out_by(self) -> int:
        return abs(self.difference)


@dataclass(frozen=True)
class Report:
    total: Figures
    tables: list[TableRow] = field(default_factory=list)
    dealers: list[tuple[Staff | None, Figures]] = field(default_factory=list)

    @property
    def brought(self) -> int:
        return sum(row.brought for row in self.tables)

    @property
    def left(self) -> int:
        return self.brought + self.total.net

    @property
    def out(self) -> list[TableRow]:
        return [row for row in self.tables if row.difference]

    @property
    def untracked(self) -> list[TableRow]:
        return [row for row in self.tables if row.stacks is None and not row.carried_on]


def gaming_day(event: Event, moment: datetime) -> date:
    return (moment.astimezone(event.venue.zone) - timedelta(hours=event.cash_rules.day_starts)).date()


def chips_on(table: EventTable) -> int:
    rows = ChipChange.objects.filter(entry__event=table.event_id, table=table.number)
    return int(rows.aggregate(chips=Sum("amount", default=0))["chips"])


def days(venue: Venue, until: date | None, most: int) -> list[tuple[date, Figures]]:
    """The latest first."""
    rows = _rows(venue).filter(day__lte=until or date.max)
    wanted = list(rows.values_list("day", flat=True).distinct().order_by("-day")[:most])
    sums = rows.filter(day__in=wanted).values("day").annotate(**_SUMS).order_by("-day")
    return [(row["day"], Figures.of(dict(row), venue)) for row in sums]


def report(venue: Venue, day: date) -> Report:
    rows = _rows(venue).filter(day=day)
    # A table that stood idle all day still holds its chips.
    games = venue.events.filter(Q(pk__in=rows.values("entry__event")) | Q(status=Event.Status.RUNNING))
    ever = _rows(venue).filter(entry__event__in=games).values("entry__event", "table")
    before, during = (
        {(row["entry__event"], row["table"]): Figures.of(dict(row), venue) for row in some.annotate(**_SUMS)}
        for some in (ever.filter(day__lt=day), ever.filter(day=day))
    )
    last_day = {(row["entry__event"], row["table"]): row["last"] for row in ever.annotate(last=Max("day"))}
    loans = EventTable.objects.filter(event__in=games).select_related("event").order_by("number", "pk")
    tables = []
    for table in loans.annotate(taken=Count("seats"), chips=Sum("seats__entry__chips", default=0)):
        key = (table.event_id, table.number)
        brought = before.get(key, Figures()).net
        if key in during or (brought and table.is_open):
            stacks = table.chips * cents_per_unit(venue.currency) if table.in_action_mode or not table.taken else None
            tables.append(TableRow(table, brought, during.get(key, Figures()), last_day[key] > day, stacks))
    staff = venue.staff.in_bulk()
    by_dealer = rows.exclude(why=ChipChange.Why.CARRIED).values("dealer").annotate(**_SUMS)
    dealers = [(staff.get(row["dealer"]), Figures.of(dict(row), venue)) for row in by_dealer]
    dealers.sort(key=lambda pair: (pair[0] is None, pair[0].name if pair[0] else ""))
    return Report(Figures.of(rows.aggregate(**_SUMS), venue), tables, dealers)


def payments(venue: Venue, day: date) -> QuerySet[Payment]:
    """The latest first. A reversal is left out, since the row that it reverses is marked."""
    rows = Payment.objects.filter(event__venue=venue, chip_change__day=day, reverses=None)
    return rows.select_related("entry__player", "event", "chip_change", "staff", "reversal").order_by("-pk")


def by_method(venue: Venue, day: date) -> list[tuple[str, int, int]]:
    """Each method's label, buy-ins and cash-outs. Nothing, if it was all cash."""
    found = methods_used(venue, day)
    return [(method.label, came, went) for method, came, went in found] if any(row[0] for row in found) else []


def methods_used(venue: Venue, day: date) -> list[tuple[Payment.Method, int, int]]:
    is_out = Q(kind=Payment.Kind.CASH_OUT)
    rows = Payment.objects.filter(event__venue=venue, chip_change__day=day).values_list("method").order_by("method")
    sums = rows.annotate(came=Sum("cash", filter=~is_out, default=0), went=Sum("cash", filter=is_out, default=0))
    return [(Payment.Method(method), int(came), -int(went)) for method, came, went in sums if came or went]


@dataclass(frozen=True)
class Carried:
    """A change of table, and the chips that went with the player."""

    logged: LogEntry
    entry: Entry
    from_table: int
    to_table: int
    chips: int  # as last corrected

    @classmethod
    def of(cls, logged: LogEntry) -> "Carried":
        [(_, origin, target)], entry = logged.data["moves"], logged.entries.select_related("player").get()
        corrected = entry.log.filter(action=Action.MONEY_CORRECTED, data__corrects=logged.pk).order_by("pk").last()
        return cls(logged, entry, origin[0], target[0], (corrected or logged).data["chips"])


def table_changes(venue: Venue, day: date) -> list[Carried]:
    moves = LogEntry.objects.filter(venue=venue, action=Action.SEAT_CHANGED, data__day=str(day))
    return [Carried.of(logged) for logged in moves.select_related("event").order_by("-pk")]


@dataclass(frozen=True)
class Collected:
    hands: int = 0
    chips: int = 0


def collected(table: EventTable, day: date) -> dict[int | None, Collected]:
    """By dealer, for everybody who handled the table's money on that day."""
    rows = ChipChange.objects.filter(entry__event=table.event_id, table=table.number, day=day)
    sums = rows.values("dealer").annotate(**_SUMS).order_by("dealer__name", "dealer")
    return {row["dealer"]: Collected(row["dealt"], -row["collected"]) for row in sums}


def collection_corrections(venue: Venue, day: date) -> QuerySet[LogEntry]:
    """The latest first."""
    logged = LogEntry.objects.filter(venue=venue, action=Action.COLLECTION_CORRECTED, data__day=str(day))
    return logged.select_related("staff", "cause").order_by("-pk")


def _rows(venue: Venue) -> QuerySet[ChipChange]:
    return ChipChange.objects.filter(entry__event__venue=venue, day__isnull=False)
