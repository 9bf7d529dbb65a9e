"""An event as rows for a spreadsheet."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime
from decimal import Decimal

from tables.cage.selectors import added_columns
from tables.cage.selectors.added_columns import Column
from tables.history.selectors import log
from tournaments.core.exports import Value
from tournaments.days.selectors import papers
from tournaments.entries.filters import place
from tournaments.entries.selectors import field
from tournaments.models import Entry, Event, Payment, Payout
from tournaments.money.cents import to_units
from tournaments.money.selectors import paid, settlement, tabs, winnings
from tournaments.results.selectors import finishers

Sheet = tuple[Sequence[str], Iterable[Sequence[Value]]]


def results(event: Event, added: Collection[Column] = ()) -> Sheet:
    more = added_columns.reader(event, added)
    rows = [
        (
            place(r) if r.flight else r.place,
            r.entry.name,
            _money(event, r.cash),
            _money(event, r.bounties),
            _other_prize(event, r.seat, r.gift),
            _local(event, r.entry.busted_at),
            _yes(r.entry.disqualified),
            *more(r.entry.player),
        )
        for r in finishers.results(event, field.summary(event))
    ]
    header = ("Place", "Name", "Prize", "Bounties", "Other prize", "Out at", "Disqualified")
    return (*header, *(column.label for column in Column if column in added)), rows


def players(event: Event) -> Sheet:
    has_tabs, not_owed = tabs.are_in_use(event), set(tabs.not_owed(event).values_list("entry", flat=True))
    has_tickets = field.payments(event).filter(field.BY_TICKET).exists()
    rows = [
        (
            e.number,
            e.name,
            e.player.email,
            e.get_why_cancelled_display() or e.get_status_display(),
            _local(event, e.registered_at),
            _money(event, money.own),
            e.place,
            _yes(money.is_guest),
            *[_money(event, 0 if e.pk in not_owed else e.on_tab)] * has_tabs,
            *[_yes(bool(money.by_ticket))] * has_tickets,
        )
        for e in field.entries(event).exclude(why_cancelled=Entry.Why.MADE_UP).prefetch_related("payments")
        for money in [paid.of_entry(e)]
    ]
    return (
        "Entry",
        "Name",
        "Email",
        "Status",
        "Registered",
        "Paid",
        "Place",
        "Complimentary",
        *["On a tab"] * has_tabs,
        *["By ticket"] * has_tickets,
    ), rows


def payments(event: Event) -> Sheet:
    has_tabs, not_owed = field.payments(event).filter(field.ON_TAB).exists(), set(tabs.not_owed(event))
    has_methods = field.payments(event).exclude(method__in=(Payment.Method.CASH, Payment.Method.TAB)).exists()
    rows = [
        (
            *(
                _number(one, event),
                _local(event, one.at),
                one.entry.name,
                one.get_kind_display(),
                _yes(one.complimentary),
            ),
            *((_number(one.reverses, event), one.reversal_kind.capitalize()) if one.reverses else (None, None)),
            *(_money(event, getattr(one, part)) for part in (*Payment.PARTS, "total")),
            one.staff.name if one.staff else "",
            *["Not owed" if one in not_owed else _yes(one.is_on_tab)] * has_tabs,
            *["" if one.complimentary else one.get_method_display()] * has_methods,
        )
        for one in papers.listed(Payment, event).select_related("entry__player", "staff", "reverses")
    ]
    header = ("Receipt", "Time", "Name", "For", "Complimentary", "Reverses", "As")
    parts = ("Pool", "House fee", "Dealer fee", "Bounty", "Total")
    return (*header, *parts, "Staff", *["On a tab"] * has_tabs, *["Method"] * has_methods), rows


def payouts(event: Event) -> Sheet:
    has_methods = winnings.slips(event).exclude(method=Payment.Method.CASH).exists()
    rows = [
        (
            *(
                _number(one, event),
                _local(event, one.at),
                one.entry.name,
                one.place or None,
                _number(one.reverses, event) if one.reverses else None,
            ),
            *(_money(event, one.cash_prize), _money(event, one.bounties), _other_prize(event, one.seat, one.gift)),
            one.staff.name if one.staff else "",
            *[one.get_method_display() if one.cash else ""] * has_methods,
        )
        for one in winnings.slips(event)
    ]
    header = ("Slip", "Time", "Name", "Place", "Voids", "Prize", "Bounties", "Other prize", "Staff")
    return (*header, *["Method"] * has_methods), rows


def nets(event: Event) -> Sheet:
    books = settlement.books(event)
    rows: list[Sequence[Value]] = [
        (one.name, *(_money(event, cents) for cents in (*amounts, books.left(one.party))))
        for one in books.accounts.values()
        if not one.is_empty or one.party == books.holder
        for amounts in [(one.spent, one.won, one.net, one.tab, one.by_slip, one.paid, one.received)]
    ]
    return ("Name", "Spent", "Won", "Net", "On the tab", "Paid by slip", "Paid", "Received", "Left to settle"), rows


def transfers(event: Event) -> Sheet:
    books = settlement.books(event)
    rows = [
        (books.subject(line.payer), books.subject(line.payee), _money(event, line.cents), _yes(bool(line.made)))
        for line in (*books.made, *(settlement.plan(books).to_make if tabs.are_in_use(event) else ()))
    ]
    return ("From", "To", "Amount", "Paid"), rows


def whole_log(event: Event) -> Sheet:
    lines = log.lines(log.with_earlier_days(event).reverse())
    rows = [
        (_local(event, one.logged.at), one.words, one.logged.reason, one.by, _yes(one.logged.undone)) for one in lines
    ]
    return ("Time", "What", "Reason", "By", "Undone"), rows


SHEETS: dict[str, Callable[[Event], Sheet]] = {
    "results": results,
    "players": players,
    "payments": payments,
    "payouts": payouts,
    "nets": nets,
    "transfers": transfers,
    "log": whole_log,
}
WITH_ADDRESSES = frozenset({"players"})  # only the desk may download these


def offered(event: Event) -> list[str]:
    hidden = () if tabs.are_in_use(event) else ("nets", "transfers")
    return [what for what in SHEETS if what not in hidden]


def _number(paper: Payment | Payout, event: Event) -> int | str:
    return paper.number if paper.event_id == event.pk else papers.paper_number(paper, event.pk)


def _other_prize(event: Event, seat: int, gift: str) -> str:
    worth = f"A seat worth {event.venue.money(abs(seat))}" + ", given back" * (seat < 0)
    return " and ".join(filter(None, (worth * bool(seat), gift)))


def _money(event: Event, cents: int) -> Decimal:
    return to_units(cents, event.venue.currency)


def _local(event: Event, moment: datetime | None) -> datetime | None:
    return moment and moment.astimezone(event.venue.zone).replace(microsecond=0)


def _yes(flag: bool) -> str:
    return "Yes" * flag
