"""The end-of-event report."""

from datetime import datetime
from typing import NamedTuple, TypedDict

from tables.cage.screens.chips import Slips
from tables.cage.selectors import chips, exported, report
from tables.cage.selectors.added_columns import Column
from tables.history.selectors import log
from tables.tickets.screens import report as ticket_report
from tournaments.core.controls import url
from tournaments.days.selectors import carried, lines, takings
from tournaments.entries.filters import place
from tournaments.entries.selectors import field
from tournaments.models import Entry, Event, Incident, Payout, Penalty
from tournaments.money.methods import unless_cash
from tournaments.money.selectors import accounts, by_method, settlement, tabs, winnings


class Kind(NamedTuple):
    label: str
    payments: int
    amounts: list[int]  # pool, bounty, house, dealers and total


class Cashier(NamedTuple):
    name: str
    amounts: list[int]  # took, gave back, paid out and holds


class Export(NamedTuple):
    name: str
    address: str
    for_desk: bool


class ReportPage(TypedDict):
    title: str
    days: list[lines.Line]
    now: datetime
    field: field.Field
    people: int
    places_paid: int
    played_until: datetime
    ended_by: str
    owing: list[Entry]
    accounts: accounts.Accounts
    is_balanced: bool
    pool_by_day: list[tuple[str, int]]  # for a tournament of several days
    kinds: list[Kind]
    methods: list[by_method.Totals]
    cashiers: list[Cashier]
    prizes: list[tuple[str, winnings.Due]]  # each after its place
    payouts: list[tuple[Payout, str]]  # each with what was handed over
    transfers: list[tuple[str, int]]
    tickets: list[ticket_report.Section]
    ledger: list[tuple[str, int]]
    slips: Slips
    penalties: list[Penalty]
    incidents: list[Incident]
    was_orderly: bool
    noted: list[log.Line]
    exports: list[Export]
    columns: list[Column]  # that the results can add
    decimal_comma: bool


def report_page(event: Event, now: datetime, *, decimal_comma: bool) -> ReportPage:
    summary, due, books = field.summary(event), winnings.due(event), accounts.accounts(event)
    penalties = list(report.penalties(event))
    incidents = list(Incident.objects.filter(event__in=carried.so_far(event)).order_by("pk"))
    is_finished = event.status == Event.Status.FINISHED
    return ReportPage(
        title=carried.title(event),
        days=lines.of_days_so_far(event),
        now=now,
        field=summary,
        people=report.people(event),
        places_paid=sum(row.result.prize > 0 for row in due) if is_finished else len(summary.prizes),
        played_until=event.ended_at or now,
        ended_by="Cancelling" if event.status == Event.Status.CANCELLED else event.get_ended_by_display(),
        owing=list(field.owing(event)),
        accounts=books,
        is_balanced=books.money_in == books.money_out,
        pool_by_day=takings.by_day(event, summary.pool) if event.tournament_id and summary.pool else [],
        kinds=_kinds(event),
        methods=by_method.totals(event),
        cashiers=_cashiers(event),
        prizes=[(_standing(row), row) for row in due],
        payouts=[(payout, _handed_over(event, payout)) for payout in winnings.slips(event)],
        transfers=_transfers(event) if tabs.are_in_use(event) else [],
        tickets=ticket_report.sections(event),
        ledger=chips.ledger(event),
        slips=Slips.of(event),
        penalties=penalties,
        incidents=incidents,
        was_orderly=not penalties and not incidents,
        noted=report.exceptions(event),
        exports=[
            Export(what.capitalize(), f"{url('export', event.code)}?what={what}", what in exported.WITH_ADDRESSES)
            for what in exported.offered(event)
        ],
        columns=list(Column),
        decimal_comma=decimal_comma,
    )


def _kinds(event: Event) -> list[Kind]:
    columns = ("pool_sum", "bounty_sum", "fee_sum", "dealer_fee_sum", "total")
    return [Kind(row["label"], row["count"], [row[one] for one in columns]) for row in accounts.by_kind(event)]


def _cashiers(event: Event) -> list[Cashier]:
    columns = ("taken", "back", "out", "net")
    return [Cashier(row["name"], [row[one] for one in columns]) for row in accounts.by_staff(event)]


def _transfers(event: Event) -> list[tuple[str, int]]:
    books = settlement.books(event)

    def words(line: settlement.Line) -> str:
        return f"{books.subject(line.payer)} {'paid' if line.made else 'has yet to pay'} {books.name(line.payee)}"

    return [(words(line), line.cents) for line in (*books.made, *settlement.plan(books).to_make)]


def _standing(due: winnings.Due) -> str:
    if due.is_back_in:
        return "Still in"
    return place(due.result) if due.result.entry.entered_at else ""


def _handed_over(event: Event, payout: Payout) -> str:
    cash = event.venue.money(payout.cash) + unless_cash(payout.method)
    if not payout.seat:
        return cash
    seat = "A seat back" if payout.seat < 0 else "A seat"
    return f"{seat}, {cash}" if payout.cash else seat
