"""An event's money, added up for the report."""

from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Count, F, Q, QuerySet, Sum

from tournaments.days.selectors import carried, days
from tournaments.entries.selectors import field
from tournaments.entries.selectors.field import BY_TICKET, ON_TAB, TOTAL
from tournaments.models import Event, Payment, Slip
from tournaments.money import methods
from tournaments.money.cents import cents_per_unit
from tournaments.money.selectors import settlement, tabs
from tournaments.results.selectors import finishers
from tournaments.tickets.selectors import satellites


@dataclass(frozen=True)
class Accounts:
    """Money in always equals money out."""

    from_players: int
    on_tabs: int
    by_tickets: int  # paid for by the pools of satellites
    complimentary: int  # paid by the house for its guests
    made_up: int  # a guarantee, added money, or fixed prizes beyond what was taken
    prizes: int
    seats: int  # the part of the prizes that is seats in another event, and not money to hand over
    bounties: int
    fees: int
    dealer_fees: int
    refunds_due: int  # also money for entries that have yet to get a seat
    back_to_house: int  # the same, for complimentary entries
    to_pool: int = 0  # a flight's part of its tournament's prizes

    @property
    def cash_prizes(self) -> int:
        return self.prizes - self.seats

    @property
    def money_in(self) -> int:
        return self.from_players + self.on_tabs + self.by_tickets + self.complimentary + self.made_up

    @property
    def money_out(self) -> int:
        won = self.prizes + self.to_pool + self.bounties
        return won + self.fees + self.dealer_fees + self.refunds_due + self.back_to_house


def accounts(event: Event) -> Accounts:
    """Until the next day opens, a flight has only its own takings to account for. The prizes are the tournament's."""
    books = _accounts(event)
    if not days.holds_whole_field(event):
        return replace(books, made_up=0, prizes=0, seats=0, to_pool=books.prizes - books.made_up)
    return books


def _accounts(event: Event) -> Accounts:
    summary, payments = field.summary(event), field.payments(event).exclude(ON_TAB)
    counted = field.counted_payments(event)
    prizes, bounties = summary.prizes, _sum(counted, F("bounty"))
    if event.status == Event.Status.FINISHED:
        # From what each player was awarded, so that the report would show it if a cent had gone astray.
        prizes = [prize for prize in event.entries.values_list("prize", flat=True) if prize]
        bounties = _sum(event.entries.all(), F("bounties"))
    plan, per_unit, uncounted = event.prize_plan, cents_per_unit(event.venue.currency), payments.exclude(pk__in=counted)
    return Accounts(
        from_players=_sum(payments.filter(complimentary=False).exclude(BY_TICKET), TOTAL),
        by_tickets=_sum(payments.filter(BY_TICKET), TOTAL),
        on_tabs=_sum(counted.filter(ON_TAB), TOTAL),
        complimentary=_sum(payments.filter(complimentary=True), TOTAL),
        made_up=summary.pool - _sum(counted, F("pool")),
        prizes=sum(prizes),
        seats=sum(plan.seat_in(prize, per_unit) for prize in prizes) - _cashed(event, summary),
        bounties=bounties,
        fees=_sum(counted, F("fee")),
        dealer_fees=_sum(counted, F("dealer_fee")),
        refunds_due=_sum(uncounted.filter(complimentary=False), TOTAL),
        back_to_house=_sum(uncounted.filter(complimentary=True), TOTAL),
    )


def _cashed(event: Event, summary: field.Field) -> int:
    """The value of the seats that were taken in money."""
    cashed, per_unit = satellites.cashed_seats(event), cents_per_unit(event.venue.currency)
    prizes = (
        [result.prize for result in finishers.results(event, summary) if result.entry.pk in cashed] if cashed else []
    )
    return sum(event.prize_plan.seat_in(prize, per_unit) for prize in prizes)


def by_kind(event: Event) -> list[dict[str, Any]]:
    """Sales, complimentary ones, voids and refunds each have their own rows: nothing is netted."""
    sums = {f"{part}_sum": Sum(part) for part in Payment.PARTS}
    rows = field.payments(event).exclude(pk__in=tabs.not_owed(event)).annotate(is_back=Q(reverses__isnull=False))
    kinds = rows.values("is_back", "is_refund", "kind", "complimentary", "method")
    found, order = [], ("is_back", "is_refund", "kind", "complimentary", "method")
    for row in kinds.annotate(count=Count("pk"), total=Sum(TOTAL), **sums).order_by(*order):
        on_tab = row["method"] == Payment.Method.TAB
        back = ("taken off" if on_tab else "refunded") if row["is_refund"] else "voided"
        how = "on a tab" if on_tab else methods.unless_cash(row["method"], "")
        notes = ["complimentary"] * row["complimentary"] + [how] * bool(how) + [back] * row["is_back"]
        found.append({**row, "label": ", ".join([str(Payment.Kind(row["kind"]).label), *notes])})
    return found


def by_staff(event: Event) -> list[dict[str, Any]]:
    """Cash that went through each person's hands. What one player pays another goes through nobody's."""
    in_cash = Q(method=Payment.Method.CASH)
    cash = field.payments(event).filter(in_cash, complimentary=False)
    paid_out = field.payouts_made(event).filter(in_cash)
    transfers = tabs.transfers(event).filter(in_cash)
    into_kitty, from_kitty = transfers.filter(payee=None), transfers.filter(payer=None)
    handled: tuple[QuerySet[Any], ...] = (cash, paid_out, into_kitty, from_kitty)
    people = {row for rows in handled for row in rows.values_list("staff", "staff__name")}
    found = []
    for pk, name in sorted(people, key=lambda person: person[1] or ""):
        theirs = cash.filter(staff=pk)
        taken = _sum(theirs.filter(reverses=None), TOTAL) + _sum(into_kitty.filter(staff=pk), F("cents"))
        out = _sum(paid_out.filter(staff=pk), F("prize") - F("seat") + F("bounties"))
        out += _sum(from_kitty.filter(staff=pk), F("cents"))
        found.append(_cashier(name or "An unnamed dealer", taken, -_sum(theirs.exclude(reverses=None), TOTAL), out))
    return found + _holder(event)


def _holder(event: Event) -> list[dict[str, Any]]:
    """What the kitty's holder puts into it or takes from it, by netting it with their own."""
    if not (event.is_concluded and tabs.kitty(event).holder_id):
        return []
    books = settlement.books(event)
    assert books.holder is not None
    own = books.accounts[books.holder].left
    name = f"{books.name(books.holder)}, who holds the kitty"
    return [_cashier(name, max(0, -own), 0, max(0, own))] if own else []


def _cashier(name: str, taken: int, back: int, out: int) -> dict[str, Any]:
    return {"name": name, "taken": taken, "back": back, "out": out, "net": taken - back - out}


def chip_slips(event: Event) -> QuerySet[Slip]:
    """Chips that were filled on one day of a tournament are credited on its last."""
    return Slip.objects.filter(event__in=carried.so_far(event)).order_by("pk")


def slip_totals(event: Event) -> dict[str, int]:
    filled, credited = (_sum(chip_slips(event).filter(kind=kind), F("total")) for kind in ("fill", "credit"))
    return {"filled": filled, "credited": credited, "out": filled - credited}


def _sum(rows: QuerySet[Any], amount: Any) -> int:
    return int(rows.aggregate(sum=Sum(amount))["sum"] or 0)
