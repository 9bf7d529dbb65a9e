"""Recording money taken and given back."""

from collections import Counter
from typing import Any, TypeVar

from django.db.models import Max, QuerySet
from django.urls import reverse as url_of

from rules_engine.errors import Code, Refusal
from tournaments.core.change import EventChange
from tournaments.days.selectors import across
from tournaments.entries.services.entries import require_not_over
from tournaments.models import Action, Entry, Event, Payment, Payout, Redemption
from tournaments.models.ledger import Numbered
from tournaments.money import methods
from tournaments.money.selectors import paid, tabs
from tournaments.money.services.carry_over import carry_over
from tournaments.results.services import prizes
from tournaments.shifts.services import drawer

N = TypeVar("N", bound=Numbered)


def numbered(change: EventChange, model: type[N], **values: Any) -> N:
    """Any money on it goes through a drawer."""
    row = on_paper(change, model, **values)
    if isinstance(row, Payment | Payout):
        drawer.note(change, row)
    return row


def on_paper(change: EventChange, model: type[N], **values: Any) -> N:
    """The event's lock keeps the number from being taken twice."""
    last = model._default_manager.filter(event=change.event).aggregate(last=Max("number"))["last"] or 0
    row = model(event=change.event, number=last + 1, staff=change.ask.staff, at=change.now, **values)
    row.save()
    change.paper = url_of(str(model._meta.model_name), args=[change.event.code, row.number])
    return row


def require_payable(change: EventChange, entry: Entry) -> None:
    """After a finish or a day's end, somebody who played can still pay, and the prizes grow by it."""
    event = change.event
    if not (event.status in (Event.Status.FINISHED, Event.Status.BAGGED) and entry.entered_at):
        require_not_over(change)
    if not event.price:
        raise Refusal("This event is free.", code=Code.NOTHING_DUE)
    if entry.paid and not paid.is_on_tab(entry):
        raise Refusal(f"{entry.name} has already paid.", code=Code.ALREADY_PAID)
    if entry.status == Entry.Status.CANCELLED:
        raise Refusal(f"{entry.name}'s entry was cancelled, so there is nothing to pay.", code=Code.ENTRY_NOT_LIVE)


def warn_of_paying_twice(change: EventChange, entry: Entry) -> None:
    """For a price that is offered and will not be recorded. A program would go on believing that it had been."""
    if change.ask.is_through_api and change.event.price and entry.paid:
        change.warn(f"{entry.name} has already paid, so take nothing more.", code=Code.ALREADY_PAID)


def pay(change: EventChange, entry: Entry, *, complimentary: bool = False) -> Payment:
    require_payable(change, entry)
    if complimentary and not change.ask.reason:
        raise Refusal("Say who granted the complimentary entry, and why.", code=Code.NEEDS_REASON)
    take_off_tab(change, entry)
    if carried := carry_over(change, entry):
        warn_of_paying_twice(change, entry)
        return carried
    method = Payment.Method.CASH if complimentary else methods.taking(change)
    payment = record_entry(change, entry, complimentary=complimentary, method=method)
    how: dict[str, Any] = {"complimentary": complimentary, **methods.in_log(method)}
    change.log(Action.PAID, [entry], cents=payment.total, payment=payment.pk, **how)
    return payment


def record_entry(change: EventChange, entry: Entry, *, complimentary: bool = False, method: str = "") -> Payment:
    event = change.event
    parts = {"pool": event.buy_in, "fee": event.fee, "dealer_fee": event.dealer_fee, "bounty": event.bounty}
    if complimentary and event.rulebook.money.complimentary == "unfunded":
        parts = dict.fromkeys(parts, 0)
    again = event.entries.filter(player=entry.player_id, status=Entry.Status.BUSTED, number__lt=entry.number).exists()
    again = again or bool(across.played(event, across.elsewhere(event, entry.player_id)))
    kind = Payment.Kind.REENTRY if again else Payment.Kind.ENTRY
    return record(change, entry, kind=kind, complimentary=complimentary, method=method, **parts)


def take_off_tab(change: EventChange, entry: Entry) -> None:
    """The entry's own price, which is about to be recorded in another way. It is no mistake, so it is not a void."""
    if entry.on_tab and (tab := standing(entry).filter(kind__in=Payment.FOR_A_SEAT, method=Payment.Method.TAB).first()):
        _record_reversal(change, entry, tab, is_refund=True)


def record(change: EventChange, entry: Entry, **values: Any) -> Payment:
    payment = numbered(change, Payment, entry=entry, **values)
    entry.paid_in += payment.total
    entry.on_tab += payment.total * payment.is_on_tab
    if payment.kind in Payment.FOR_A_SEAT:
        entry.paid, entry.receipt = not payment.reverses, None if payment.reverses else payment.number
    entry.save(update_fields=["paid", "paid_in", "on_tab", "receipt"])
    if _is_in_the_prizes(change, entry):
        prizes.share_again(change)
        page = "Settle up" if tabs.are_in_use(change.event) else "Winnings"
        change.rule = f"The event has finished, so the prizes are shared again. {page} lists what is left to settle."
    return payment


def _is_in_the_prizes(change: EventChange, entry: Entry) -> bool:
    return change.event.status == Event.Status.FINISHED and bool(entry.entered_at or entry.money_kept)


def standing(entry: Entry) -> QuerySet[Payment]:
    return entry.payments.filter(reverses=None, reversal=None).order_by("pk")


def reverse(change: EventChange, entry: Entry, payment: Payment | None, *, is_refund: bool = False) -> Payment:
    if payment is None:
        raise Refusal(f"{entry.name} has no payment to give back.", code=Code.NOTHING_DUE)
    if _is_in_the_prizes(change, entry):
        change.forbid(
            "That money is in the prizes.",
            "Once an event has finished, voiding a payment lowers its prizes.",
            code=Code.NO_REFUND,
        )
    return _record_reversal(change, entry, payment, is_refund=is_refund)


def _record_reversal(change: EventChange, entry: Entry, payment: Payment, *, is_refund: bool) -> Payment:
    parts = {part: -getattr(payment, part) for part in (*Payment.PARTS, "chips")}
    same = {"kind": payment.kind, "complimentary": payment.complimentary, "method": payment.method}
    if payment.is_by_ticket:
        Redemption.objects.filter(payment=payment).update(returned=True)
    return record(change, entry, reverses=payment, is_refund=is_refund, **same, **parts)


def refund(change: EventChange, entry: Entry) -> str:
    """All that an entry which is not playing has paid. For one that is, it voids the entry's own payment."""
    event, rules = change.event, change.event.rulebook.money
    is_refund = entry.status == Entry.Status.CANCELLED or event.status == Event.Status.CANCELLED
    rows = standing(entry)
    payments = list(rows.exclude(method=Payment.Method.TAB) if is_refund else rows.filter(kind__in=Payment.FOR_A_SEAT))
    if (
        payments
        and event.status != Event.Status.CANCELLED
        and (entry.money_kept or not (is_refund or event.refunds_now))
    ):
        change.forbid(f"{entry.name}'s money stays in the event.", rules.cite("refunds"), code=Code.NO_REFUND)
    if not payments:
        raise Refusal(f"{entry.name} has no payment to give back.", code=Code.NOTHING_DUE)
    back = [reverse(change, entry, payment, is_refund=is_refund) for payment in payments]
    cents = -sum(row.total for row in back)
    to_house = -sum(row.total for row in back if row.complimentary)
    if ticket := next((row.redemption.ticket for row in payments if row.is_by_ticket), None):
        cents += sum(row.total for row in back if row.is_by_ticket)
    how: dict[str, Any] = {"is_refund": is_refund, "to_house": to_house, "tab": back[0].is_on_tab}
    how |= {"ticket": ticket.number} if ticket else {}
    change.log(Action.REFUNDED, [entry], cents=cents, payments=[row.pk for row in back], **how)
    if back[0].is_on_tab:
        return f"{change.venue.money(cents)} comes off {entry.name}'s tab. No money changes hands."
    owed = [*_owed_to_player(entry, back), (to_house, "the house, which paid for the entry")]
    told = " and ".join(f"{change.venue.money(amount)} back to {whom}" for amount, whom in owed if amount)
    if ticket:
        return f"{ticket.label} can be used again. " + (f"Give {told}." if told else "No money goes back.")
    return f"Give {told}." if told else "The complimentary entry is taken back."


def _owed_to_player(entry: Entry, back: list[Payment]) -> list[tuple[int, str]]:
    """Each amount goes back the way that it came, which is said unless it is all cash."""
    owed = Counter[str]()
    for row in back:
        if not (row.complimentary or row.is_by_ticket):
            owed[row.method] -= row.total
    is_all_cash = set(owed) == {Payment.Method.CASH}
    return [(cents, entry.name if is_all_cash else f"{entry.name} {methods.how(way)}") for way, cents in owed.items()]
