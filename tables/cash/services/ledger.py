"""A cash game's rows in the two ledgers. Each names the table, the dealer and the gaming day that it counts for."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from tables.cash.selectors.cash_report import gaming_day
from tables.models import EventTable
from tournaments.core.change import EventChange
from tournaments.models import ChipChange, Entry, Payment
from tournaments.money import methods
from tournaments.money.cents import cents_per_unit
from tournaments.money.services import payments
from tournaments.shifts.services import drawer

_WHY = {
    Payment.Kind.BUY_IN: ChipChange.Why.BUY_IN,
    Payment.Kind.TOP_UP: ChipChange.Why.TOP_UP,
    Payment.Kind.CASH_OUT: ChipChange.Why.CASH_OUT,
}


@dataclass(frozen=True)
class Account:
    table: int
    dealer_id: int | None
    day: date

    @classmethod
    def at(cls, change: EventChange, table: EventTable) -> "Account":
        """The dealer is whoever is named on the table's tablet or, failing that, whoever is tapping."""
        named = table.table.tablets.filter(dealer__active=True).values_list("dealer", flat=True).first()
        tapping = change.ask.staff.pk if change.ask.staff else None
        return cls(table.number, named or tapping, gaming_day(change.event, change.happened_at))

    @classmethod
    def of(cls, row: ChipChange) -> "Account":
        """A correction counts where its mistake did."""
        assert row.table is not None and row.day is not None
        return cls(row.table, row.dealer_id, row.day)


def chips(change: EventChange, account: Account, entry_id: int, amount: int, why: str, **more: Any) -> ChipChange:
    return ChipChange.objects.create(entry_id=entry_id, amount=amount, why=why, at=change.now, **vars(account), **more)


def money(change: EventChange, account: Account, entry: Entry, kind: str, amount: int) -> Payment:
    """`amount` is the chips that come onto the table, or leave it if negative. Their worth goes the other way."""
    method = methods.paying_out(change) if kind == Payment.Kind.CASH_OUT else methods.taking(change)
    payment = _record(change, account, entry, kind, amount, method=method)
    drawer.note(change, payment)
    return payment


def void(change: EventChange, entry: Entry, wrong: Payment) -> None:
    drawer.note(change, _reverse(change, entry, wrong))


def correct(change: EventChange, entry: Entry, wrong: Payment, amount: int) -> Payment:
    """Returns the row that says what really changed hands."""
    voided, account = _reverse(change, entry, wrong), Account.of(wrong.chip_change)
    right = _record(change, account, entry, wrong.kind, amount, method=wrong.method)
    drawer.note_correction(change, wrong, voided, right)
    return right


def _reverse(change: EventChange, entry: Entry, wrong: Payment) -> Payment:
    account = Account.of(wrong.chip_change)
    return _record(change, account, entry, wrong.kind, -wrong.chips, reverses=wrong, method=wrong.method)


def _record(change: EventChange, account: Account, entry: Entry, kind: str, amount: int, **more: Any) -> Payment:
    payment = payments.on_paper(
        change,
        Payment,
        entry=entry,
        kind=kind,
        cash=amount * cents_per_unit(change.venue.currency),
        chips=amount,
        **more,
        **dict.fromkeys(Payment.PARTS, 0),
    )
    change.paper = ""  # the chips are the receipt
    chips(change, account, entry.pk, amount, _WHY[Payment.Kind(kind)], payment=payment)
    return payment


def carry(change: EventChange, account: Account, entry: Entry, amount: int, to_table: int) -> ChipChange | None:
    """Returns the row of the table that the chips leave."""
    if to_table == account.table:
        return None
    leaving = chips(change, account, entry.pk, -amount, ChipChange.Why.CARRIED)
    chips(change, replace(account, table=to_table), entry.pk, amount, ChipChange.Why.CARRIED)
    return leaving
