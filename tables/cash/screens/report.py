"""A gaming day's report, and the sheet that corrects a table's collection."""

from datetime import date, datetime
from typing import NamedTuple, TypedDict

from django.core.paginator import Page, Paginator
from django.template.defaultfilters import pluralize

from tables.cash.selectors import cash_report
from tables.cash.selectors.cash_report import Carried, Collected, Figures, Report, TableRow
from tables.dealer.screens.parts import Tag
from tables.models import EventTable
from tournaments.models import LogEntry, Payment, Power, Staff, Venue
from tournaments.money.methods import unless_cash
from tournaments.money.selectors import other_methods
from tournaments.tokens import fingerprint

DAYS = 14
PAGE = 100


class Correction(NamedTuple):
    """Of one dealer's collection."""

    at: datetime
    table: int
    dealer: str
    reason: str
    notes: list[str]
    was: str
    cents: int


class Listed(NamedTuple):
    payment: Payment
    words: str
    is_reversed: bool
    can_seat_again: bool
    other_methods: list[Payment.Method]


class NoReport(TypedDict):
    day: None


class ReportPage(TypedDict):
    day: date
    days: list[tuple[date, Figures]]
    report: Report
    agrees: bool
    tables: list[tuple[TableRow, Tag]]  # each with how its stacks stand
    methods: list[tuple[str, int, int]]  # with the buy-ins and the cash-outs of each
    corrected: list[Correction]
    moves: list[Carried]
    page: Page[Payment]
    payments: list[Listed]


class CollectionSheet(TypedDict):
    table: EventTable
    day: date
    seen: str
    recorded: list[tuple[Staff | None, Collected]]
    others: list[Staff]


def report_page(venue: Venue, day: date | None, page_number: str | None) -> ReportPage | NoReport:
    """Without a day, it is the latest on which money moved."""
    days = cash_report.days(venue, day, DAYS)
    day = day or (days[0][0] if days else None)
    if day is None:
        return NoReport(day=None)
    report = cash_report.report(venue, day)
    page = Paginator(cash_report.payments(venue, day), PAGE).get_page(page_number)
    return ReportPage(
        day=day,
        days=days,
        report=report,
        agrees=bool(report.tables) and not report.out and not report.untracked,
        tables=[(row, _stacks_tag(venue, row)) for row in report.tables],
        methods=cash_report.by_method(venue, day),
        corrected=[_correction(logged) for logged in cash_report.collection_corrections(venue, day)],
        moves=cash_report.table_changes(venue, day),
        page=page,
        payments=[_listed(venue, payment) for payment in page],
    )


def collection_sheet(venue: Venue, table: EventTable, day: date) -> CollectionSheet:
    recorded, staff = cash_report.collected(table, day), venue.staff.order_by("name").in_bulk()
    return CollectionSheet(
        table=table,
        day=day,
        seen=fingerprint(recorded),
        recorded=[(staff[dealer] if dealer else None, taken) for dealer, taken in recorded.items()],
        others=[one for pk, one in staff.items() if pk not in recorded and one.active and Power.DEAL in one.powers],
    )


def _stacks_tag(venue: Venue, row: TableRow) -> Tag:
    if row.carried_on:
        return Tag("Played on", "")
    if row.stacks is None:
        return Tag("Not tracked", "")
    if row.difference:
        return Tag(f"{venue.money(row.out_by)} {'short' if row.difference < 0 else 'over'}", "bad")
    return Tag("Agree", "good")


def _correction(logged: LogEntry) -> Correction:
    data, notes = logged.data, []
    if data["hands"] != data["hands_were"]:
        notes.append(f"{data['hands']} hand{pluralize(data['hands'])}, not {data['hands_were']}")
    if logged.staff:
        notes.append(logged.staff.name)
    reason = logged.reason or (logged.cause.reason if logged.cause else "")
    return Correction(logged.at, data["table"], data["dealer"], reason, notes, data["was"], data["cents"])


def _listed(venue: Venue, payment: Payment) -> Listed:
    return Listed(
        payment,
        words=f"{payment.get_kind_display()} {venue.money(abs(payment.cash))}{unless_cash(payment.method)}",
        is_reversed=hasattr(payment, "reversal"),
        can_seat_again=payment.kind == Payment.Kind.CASH_OUT and not payment.event.is_over,
        other_methods=other_methods.alternatives(venue, payment),
    )
