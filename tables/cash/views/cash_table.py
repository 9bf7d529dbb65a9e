"""A cash table's taps and its seats' sheets, for the tablet and for the floor."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from rules_engine.errors import Refusal
from tables.cash import inputs
from tables.cash.selectors import cash_table
from tables.cash.services import buy_ins, hand_start, sitting
from tables.core.inputs import Button, Seen
from tables.core.views.common import View
from tables.dealer.views.dealer import TableTap, loan_and_ask, table_tap
from tables.models import EventTable
from tournaments.core.change import EventChange
from tournaments.core.kinds import Kind
from tournaments.core.views.declaring import Sent
from tournaments.entries.selectors import field


@require_GET
def seat_sheet(request: HttpRequest, loan_id: int, number: int) -> HttpResponse:
    table, asking = loan_and_ask(request, loan_id)
    event = Kind.CASH.require(table.event)
    if not 1 <= number <= table.size:
        raise Http404
    seats = list(table.seats.select_related("entry__player"))
    seat = next((seat for seat in seats if seat.number == number), None)
    deal, _ = cash_table.states(event, table, seats)
    least, most = event.cash_rules.buy_in_range(event.stake)
    context = {"event": event, "venue": event.venue, "table": table, "number": number, "least": least, "most": most}
    context |= {"keypad": "typed" not in request.GET, "is_floor": asking.is_floor}
    if seat is None:
        context |= {"called": field.unseated(event), "waiting": field.waitlist(event)}
        return render(request, "cash/open_seat.html", context)
    comes_in_free = deal is not None and number in deal.dealt_in - deal.posts and seat.is_present
    may_post = seat.owes_blind and event.cash_rules.posting == "post_or_wait" and deal and not comes_in_free
    context |= {"seat": seat, "may_post": may_post, "spots": cash_table.open_spots(event)}
    return render(request, "cash/seat.html", context)


def _tap(work: TableTap[Sent]) -> View:
    return table_tap(work, kind=Kind.CASH)


@_tap
def buy_in(change: EventChange, table: EventTable, sent: inputs.BuyIn) -> str:
    if sent.entry is None:
        raise Refusal("Choose who takes the seat.")
    entry = change.entry(sent.entry)
    return buy_ins.buy_in(change, table, sent.seat(), entry, sent.amount(), sent.word)


@_tap
def top_up(change: EventChange, table: EventTable, sent: inputs.TopUp) -> str:
    return buy_ins.top_up(change, table, sent.entry, sent.amount, sent.has)


@_tap
def cash_out(change: EventChange, table: EventTable, sent: inputs.CashOut) -> str:
    return buy_ins.cash_out(change, table, sent.entry, sent.amount)


@_tap
def sit_out(change: EventChange, table: EventTable, sent: inputs.SitOut) -> str:
    return sitting.sit_out(change, table, sent.entry, out=sent.out)


@_tap
def post(change: EventChange, table: EventTable, sent: inputs.Posting) -> str:
    return sitting.choose_to_post(change, table, sent.entry, posts=sent.posts)


@_tap
def move(change: EventChange, table: EventTable, sent: inputs.Move) -> str:
    return sitting.move(change, table, sent.entry, sent.to, sent.has)


@_tap
def deal(change: EventChange, table: EventTable, sent: Seen) -> str:
    return hand_start.deal(change, table, sent.seen)


@_tap
def take_back(change: EventChange, table: EventTable, sent: Seen) -> str:
    return hand_start.take_back(change, table, sent.seen)


@_tap
def set_button(change: EventChange, table: EventTable, sent: Button) -> str:
    return hand_start.set_button(change, table, sent.seat, sent.seen)
