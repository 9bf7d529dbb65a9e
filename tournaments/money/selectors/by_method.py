"""An event's money, by the way that it changed hands."""

from collections import Counter
from typing import NamedTuple

from django.db.models import F, Q, Sum

from tournaments.entries.selectors import field
from tournaments.models import Event, Payment
from tournaments.money.selectors import tabs


class Totals(NamedTuple):
    label: str
    taken: int
    given_back: int
    paid_out: int

    @property
    def amounts(self) -> list[int]:
        return [self.taken, self.given_back, self.paid_out, self.taken - self.given_back - self.paid_out]


def totals(event: Event) -> list[Totals]:
    """Nothing, if it was all cash."""
    ways = used(event)
    return list(ways.values()) if any(ways) else []


def held(event: Event) -> tuple[tuple[str, int], ...]:
    """Less what was given back."""
    return tuple((method, cents) for method, one in used(event).items() if (cents := one.taken - one.given_back))


def used(event: Event) -> dict[str, Totals]:
    """A tab counts as it is paid, by the way that it is paid."""
    taken, back, out = Counter[str](), Counter[str](), Counter[str]()
    payments = field.payments(event).filter(complimentary=False).exclude(field.ON_TAB)
    for sums, rows in ((taken, payments.filter(reverses=None)), (back, payments.exclude(reverses=None))):
        for method, cents in rows.values_list("method").annotate(cents=Sum(field.TOTAL)):
            sums[method] += abs(int(cents))
    payouts = field.payouts_made(event).values_list("method")
    for method, cents in payouts.annotate(cents=Sum(F("prize") - F("seat") + F("bounties"))):
        out[method] += int(cents)
    for transfer in tabs.transfers(event).filter(Q(payer=None) | Q(payee=None)):
        (taken if transfer.payer_id else out)[transfer.method] += transfer.cents
    ways = [method for method in Payment.Method if taken[method] or back[method] or out[method]]
    return {method.value: Totals(method.label, taken[method], back[method], out[method]) for method in ways}
