"""Receipts and slips, as they are printed, and the list of receipts."""

from typing import NamedTuple, TypedDict

from django.core.paginator import Page, Paginator

from tables.models import Seat
from tables.seating.selectors import room
from tournaments.core.filters import commas, ordinal
from tournaments.days.selectors import days, papers
from tournaments.entries.selectors import field
from tournaments.models import Event, Payment, Payout, Slip, Venue
from tournaments.money import methods
from tournaments.money.selectors import other_methods, tabs

PAGE = 100


class Paper(TypedDict):
    """What `money/paper.html` reads."""

    paper: Payment | Payout | Slip
    caption: str
    reversed_by: str | None


class ForMoney(Paper):
    how: str  # it was paid, unless that goes without saying
    other_methods: list[Payment.Method]


class Receipt(ForMoney):
    seat: Seat | None
    terms: list[str]


class PayoutSlip(ForMoney):
    seat_won: str
    prize_label: str  # empty when the whole prize is a seat


class ChipLine(NamedTuple):
    value: int
    colour: str
    chips: int
    total: int


class ChipSlip(Paper):
    lines: list[ChipLine]


class Refund(NamedTuple):
    entry_id: int
    name: str
    cents: int


class ReceiptsPage(TypedDict):
    page: Page[Payment]
    receipts: list[tuple[Payment, str]]  # each with what it was for
    refunds: list[Refund]


def receipts_page(event: Event, page_number: str | None) -> ReceiptsPage:
    listed = papers.listed(Payment, event).select_related("entry__player", "staff", "reverses").reverse()
    page = Paginator(listed, PAGE).get_page(page_number)
    not_owed = set(tabs.not_owed(event).values_list("pk", flat=True))
    return ReceiptsPage(
        page=page,
        receipts=[(one, _paid_for(one, is_owed=one.pk not in not_owed) + _card_or_transfer(one)) for one in page],
        refunds=[Refund(entry.pk, entry.name, entry.refund) for entry in field.refunds_due(event)],
    )


def receipt(event: Event, payment: Payment) -> Receipt:
    is_owed = not (payment.is_on_tab and tabs.not_owed(payment.entry.event).filter(pk=payment.pk).exists())
    caption, reversed_by = _paid_for(payment, is_owed=is_owed), _reversed_by(payment)
    how = _how(event.venue, payment.method, 0 if payment.complimentary else payment.total, "Given back")
    if payment.reverses:
        return Receipt(
            paper=payment, caption=caption, reversed_by=reversed_by, how=how, other_methods=[], seat=None, terms=[]
        )
    cited = ["receipts"] * event.wants_receipts + ["refunds"] * (not (payment.is_on_tab or payment.is_by_ticket))
    return Receipt(
        paper=payment,
        caption=f"{caption}: {commas(payment.chips or event.stack)} chips",
        reversed_by=reversed_by,
        how=how,
        other_methods=other_methods.alternatives(event.venue, payment),
        seat=None if reversed_by or payment.entry.event_id != event.pk else room.seat_of(payment.entry),
        terms=[event.rulebook.money.cite(name) for name in cited],
    )


def payout_slip(event: Event, payout: Payout) -> PayoutSlip:
    voids = f": void of {papers.paper_number(payout.reverses, payout.event_id)}" if payout.reverses else ""
    flight = days.flight_of(event)
    place = f"{ordinal(payout.place)} place" if payout.place else "During play"
    seat = "A seat" if payout.seat > 0 else "A seat given back"
    if payout.seat and (ticket := payout.entry.tickets.filter(at__lte=payout.at).order_by("number").last()):
        seat += f" ({ticket.label.lower()})"
    prize = "Prize given back, after a correction" if payout.cash_prize < 0 and not payout.reverses else "Prize"
    return PayoutSlip(
        paper=payout,
        caption=(f"Day {flight}" if flight else place) + voids,
        reversed_by=_reversed_by(payout),
        how=_how(event.venue, payout.method, payout.cash, "Taken back"),
        other_methods=other_methods.alternatives(event.venue, payout),
        seat_won=f"{seat}, worth {event.venue.money(abs(payout.seat))}" if payout.seat else "",
        prize_label=prize if payout.cash_prize or (payout.place and not payout.seat) else "",
    )


def chip_slip(slip: Slip) -> ChipSlip:
    return ChipSlip(
        paper=slip,
        caption="From the cage to the event" if slip.kind == Slip.Kind.FILL else "From the event to the cage",
        reversed_by=None,
        lines=[ChipLine(value, colour.lower(), count, value * count) for value, colour, count in slip.counts],
    )


def _paid_for(payment: Payment, *, is_owed: bool) -> str:
    words = payment.get_kind_display() + ", complimentary" * payment.complimentary + ", on the tab" * payment.is_on_tab
    if payment.is_by_ticket:
        words += f", by {(payment.reverses or payment).redemption.ticket.label.lower()}"
    if payment.reverses:
        return f"{words}: {payment.reversal_kind} of {papers.paper_number(payment.reverses, payment.event_id)}"
    return words + ", not owed" * (not is_owed)


def _card_or_transfer(payment: Payment) -> str:
    return methods.unless_cash(payment.method, ", ") if payment.method in methods.CHANGES_HANDS else ""


def _how(venue: Venue, method: str, cents: int, if_negative: str) -> str:
    if not cents or method not in methods.CHANGES_HANDS or not (method or methods.ways_in(venue)[1:]):
        return ""
    return f"{'Paid' if cents > 0 else if_negative} {methods.how(method)}."


def _reversed_by(paper: Payment | Payout) -> str | None:
    return papers.paper_number(paper.reversal, paper.event_id) if hasattr(paper, "reversal") else None
