"""An event's money, added up for the report."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Q, QuerySet, Sum

from tournaments.entries.selectors import field
from tournaments.models import Event, Payment
from tournaments.money.cents import cents_per_unit

_TOTAL = F("pool") + F("fee") + F("dealer_fee") + F("bounty")


@dataclass(frozen=True)
class Accounts:
    """Money in always equals money out."""

    from_players: int
    complimentary: int  # paid by the house for its guests
    made_up: int  # a guarantee, added money, or fixed prizes beyond what was taken
    prizes: int
    seats: int  # the part of the prizes that is seats in another event, and not money to hand over
    bounties: int
    fees: int
    dealer_fees: int
    refunds_due: int  # also money for entries that have yet to get a seat
    back_to_house: int  # the same, for complimentary entries

    @property
    def cash_prizes(self) -> int:
        return self.prizes - self.seats

    @property
    def money_in(self) -> int:
        return self.from_players + self.complimentary + self.made_up

    @property
    def money_out(self) -> int:
        return self.prizes + self.bounties + self.fees + self.dealer_fees + self.refunds_due + self.back_to_house


def accounts(event: Event) -> Accounts:
    summary, payments = field.summary(event), event.payments.all()
    counted = field.counted_payments(event)
    prizes, bounties = summary.prizes, _sum(counted, F("bounty"))
    if event.status == Event.Status.FINISHED:
        # From what each player was awarded, so that the report would show it if a cent had gone astray.
        prizes = [prize for prize in event.entries.values_list("prize", flat=True) if prize]
        bounties = _sum(event.entries.all(), F("bounties"))
    plan, per_unit, uncounted = event.prize_plan, cents_per_unit(event.venue.currency), payments.exclude(pk__in=counted)
    return Accounts(
        from_players=_sum(payments.filter(complimentary=False), _TOTAL),
        complimentary=_sum(payments.filter(complimentary=True), _TOTAL),
        made_up=summary.pool - _sum(counted, F("pool")),
        prizes=sum(prizes),
        seats=sum(plan.seat_in(prize, per_unit) for prize in prizes),
        bounties=bounties,
        fees=_sum(counted, F("fee")),
        dealer_fees=_sum(counted, F("dealer_fee")),
        refunds_due=_sum(uncounted.filter(complimentary=False), _TOTAL),
        back_to_house=_sum(uncounted.filter(complimentary=True), _TOTAL),
    )


def by_kind(event: Event) -> list[dict[str, Any]]:
    """Sales, complimentary ones, voids and refunds each have their own rows: nothing is netted."""
    sums = {f"{part}_sum": Sum(part) for part in Payment.PARTS}
    rows = event.payments.annotate(is_back=Q(reverses__isnull=False)).values(
        "is_back", "is_refund", "kind", "complimentary"
    )
    found = []
    for row in rows.annotate(count=Count("pk"), total=Sum(_TOTAL), **sums).order_by("is_back", "is_refund", "kind"):
        notes = ["complimentary"] * row["complimentary"] + ["refunded" if row["is_refund"] else "voided"] * row[
            "is_back"
        ]
        found.append({**row, "label": ", ".join([str(Payment.Kind(row["kind"]).label), *notes])})
    return found


def by_staff(event: Event) -> list[dict[str, Any]]:
    """Cash that went through each person's hands."""
    cash, paid_out = event.payments.filter(complimentary=False), event.payouts_made.all()
    people = {row for rows in (cash, paid_out) for row in rows.values_list("staff", "staff__name")}
    found = []
    for pk, name in sorted(people, key=lambda person: person[1] or ""):
        theirs = cash.filter(staff=pk)
        taken, back = _sum(theirs.filter(reverses=None), _TOTAL), -_sum(theirs.exclude(reverses=None), _TOTAL)
        out = _sum(paid_out.filter(staff=pk), F("prize") - F("seat") + F("bounties"))
        found.append(
            {"name": name or "An unnamed dealer", "taken": taken, "back": back, "out": out, "net": taken - back - out}
        )
    return found


def slip_totals(event: Event) -> dict[str, int]:
    filled, credited = (_sum(event.slips.filter(kind=kind), F("total")) for kind in ("fill", "credit"))
    return {"filled": filled, "credited": credited, "out": filled - credited}


def _sum(rows: QuerySet[Any], amount: Any) -> int:
    return int(rows.aggregate(sum=Sum(amount))["sum"] or 0)
