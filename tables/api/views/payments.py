"""Money taken, given back and paid out."""

from typing import Annotated, Any, Literal

from django.http import Http404, HttpRequest
from ninja import Query, Router, Status
from pydantic import Field, StrictBool

from tables.api import access, problems, writing
from tables.api.answers.money import RELATED, Payment, Payout, Refund, of_payments, of_payouts, payments_among
from tables.api.at_the_desk import Taking, event_of_entry, require_at_most_one
from tables.api.bodies import Id, Write
from tables.api.paging import Page, Paging
from tables.api.running import NOTHING
from tables.api.views.entries import ENTRY
from tables.cage.inputs import MOST_CENTS
from tables.cage.views import cage
from tables.desk.views import desk
from tables.tickets.views import taps as tickets
from tournaments import models
from tournaments.core.change import Outcome
from tournaments.core.kinds import Kind
from tournaments.core.whole_numbers import MAX_ID
from tournaments.days.selectors import papers
from tournaments.models import Power

router = Router(auth=access.Token(), tags=["Payments"])


class NewPayment(Taking):
    tab: StrictBool = False
    """Puts the price on the player's tab instead, where the house keeps them."""
    complimentary: StrictBool = False
    """The house pays instead. It needs a `reason`."""
    ticket: Id | None = None
    """The number of the player's ticket from a satellite, which pays instead."""


class NewPurchase(Taking):
    kind: Literal["rebuy", "add_on"]
    paid: StrictBool = False
    """Where the house keeps tabs, it goes on the player's unless this is true or `paid_by` is not cash.
    Elsewhere it is always paid."""


class NewPayout(Write):
    seen: Annotated[int, Field(strict=True, ge=-MOST_CENTS, le=MOST_CENTS)]
    """The `due` that the winnings gave, in cents. If that has changed, the refusal is `stale`."""
    paid_by: Literal["cash", "transfer"] = "cash"


@router.get("/events/{slug:code}/payments", response=problems.of_read(Page[Payment]), operation_id="list_payments")
def list_payments(request: HttpRequest, code: str, paging: Query[Paging]) -> Page[Payment]:
    """Of a tournament or a cash game, by number, with voids and refunds. A later day's start with the earlier days'."""
    event, _ = access.event_for(request, code, Power.WATCH, Kind.EITHER)
    return paging.of_rows(papers.listed(models.Payment, event).select_related(*RELATED), of_payments)


@router.get(
    "/events/{slug:code}/payments/{int:payment_id}", response=problems.of_read(Payment), operation_id="get_payment"
)
def get_payment(request: HttpRequest, code: str, payment_id: int) -> Payment:
    """Any that the event lists, by its `id`, which is not the number on its receipt."""
    event, _ = access.event_for(request, code, Power.WATCH, Kind.EITHER)
    if not (found := payments_among(papers.listed(models.Payment, event).filter(pk=min(payment_id, MAX_ID)))):
        raise Http404("This event has no such payment.")
    return found[0]


_IN_CASH = NewPayment()


@router.post(f"{ENTRY}/payments", response=problems.of_write(Payment, 201), operation_id="take_payment")
def take_payment(
    request: HttpRequest, code: str, entry_id: int, sent: NewPayment = _IN_CASH, key: writing.Key = None
) -> Status[Payment]:
    """Records the entry's whole price, in place of any tab for it. It does not check the player in.

    A token has no drawer. Where shifts are kept, its money waits under its name until a cashier hands it in.
    """
    event, _ = event_of_entry(request, code, entry_id, Power.DESK)
    way = sent.paid_by != "cash"
    require_at_most_one(paid_by=way, tab=sent.tab, complimentary=sent.complimentary, ticket=sent.ticket)
    view = tickets.use if sent.ticket else desk.pay
    _, outcome = writing.tap(request, view, event.code, key, sent, entry=entry_id, absent=True)
    return Status(201, _payment_of(outcome))


@router.post(f"{ENTRY}/purchases", response=problems.of_write(Payment, 201), operation_id="sell_chips")
def sell_chips(
    request: HttpRequest, code: str, entry_id: int, sent: NewPurchase, key: writing.Key = None
) -> Status[Payment]:
    """A rebuy or an add-on. A rebuy brings back an entry whose bust has been recorded."""
    event, _ = event_of_entry(request, code, entry_id, Power.DESK)
    paid = sent.paid or sent.paid_by != "cash"
    _, outcome = writing.tap(request, desk.buy, event.code, key, sent, entry=entry_id, paid=paid)
    return Status(201, _payment_of(outcome))


@router.post(f"{ENTRY}/refunds", response=problems.of_write(Refund, 201), operation_id="refund_entry")
def refund_entry(
    request: HttpRequest, code: str, entry_id: int, sent: Write = NOTHING, key: writing.Key = None
) -> Status[Refund]:
    """Gives back all that a cancelled entry has paid. For any other, it voids the payment of the price as a mistake."""
    event, _ = event_of_entry(request, code, entry_id, Power.DESK)
    _, outcome = writing.tap(request, desk.refund, event.code, key, sent, entry=entry_id)
    made = models.Payment.objects.filter(pk__in=_logged(outcome, "payments"))
    return Status(201, Refund(payments=tuple(payments_among(made))))


@router.get("/events/{slug:code}/payouts", response=problems.of_read(Page[Payout]), operation_id="list_payouts")
def list_payouts(request: HttpRequest, code: str, paging: Query[Paging]) -> Page[Payout]:
    """By number, with voids. A later day's start with the earlier days'."""
    event, _ = access.event_for(request, code, Power.WATCH)
    return paging.of_rows(papers.listed(models.Payout, event).select_related(*RELATED), of_payouts)


@router.post(f"{ENTRY}/payouts", response=problems.of_write(Payout, 201), operation_id="pay_out")
def pay_out(request: HttpRequest, code: str, entry_id: int, sent: NewPayout, key: writing.Key = None) -> Status[Payout]:
    """Hands over all that is due to the entry, or takes back what a correction has made too much."""
    event, _ = event_of_entry(request, code, entry_id, Power.DESK)
    _, outcome = writing.tap(request, cage.pay_out, event.code, key, sent, entry=entry_id)
    made = models.Payout.objects.select_related(*RELATED).get(pk=_logged(outcome, "payout"))
    return Status(201, *of_payouts([made]))


def _payment_of(outcome: Outcome) -> Payment:
    return payments_among(models.Payment.objects.filter(pk=_logged(outcome, "payment")))[0]


def _logged(outcome: Outcome, name: str) -> Any:
    """From the first of the change's lines that has it. A repeated key finds the same."""
    assert outcome.logged is not None
    lines = (outcome.logged, *outcome.logged.effects.order_by("pk"))
    return next(line.data[name] for line in lines if name in line.data)
