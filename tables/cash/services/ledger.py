"""A cash game's rows in the two ledgers. Each names the table, the dealer and the gaming day that it counts for."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from tables.cash.selectors.cash_report import gaming_day
from tables.models import EventTable
from tournaments.core.change import EventChange
from tournaments.models import ChipChange, Entry, Payment
from tournaments.money.cents import cents_per_unit
from tournaments.money.services import payments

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


def money(
    change: EventChange, account: Account, entry: Entry, kind: str, amount: int, reverses: Payment | None = None
) -> Payment:
    """`amount` is the chips that come onto the table, or leave it if negative. Their worth goes the other way."""
    payment = payments.numbered(
        change,
        Payment,
        entry=entry,
        kind=kind,
        cash=amount * cents_per_unit(change.venue.currency),
        chips=amount,
        reverses=reverses,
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
