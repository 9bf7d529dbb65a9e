"""Deals, and ending an event that is not played out."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_GET, require_POST

from rules_engine.errors import Refusal
from tables.cage import inputs
from tables.cage.screens.prize_deals import deal_page, deal_sheet
from tables.cage.services import prize_deals
from tables.core.views.common import event_page, event_tap
from tables.floor.services import ending
from tables.floor.views.floor_taps import floor_tap
from tournaments.core import access
from tournaments.core.change import EventChange, Outcome
from tournaments.core.inputs.common import Nothing
from tournaments.core.views.declaring import reads
from tournaments.core.views.taps import respond, sent_values
from tournaments.models import Power


@require_GET
def page(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.FLOOR)
    return event_page(request, event, "money/prize_deal.html", deal_page(event))


@reads(inputs.Deal)
@require_POST
def preview(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.FLOOR)
    try:
        terms = inputs.Deal.read(request.POST).terms(event.venue.currency)
        doubt = ending.check_counts(event, terms.counted)
        deal = prize_deals.work_out(event, terms)
    except Refusal as refusal:
        return respond(request, Outcome(False, refusal.message, refusal.rule))
    context = deal_sheet(event, deal, terms.counted, abandoned=terms.abandoned, doubt=doubt, sent=sent_values(request))
    return respond(request, Outcome(True, ""), sheet=render_to_string("money/prize_deal_sheet.html", context))


@event_tap(Power.FLOOR, "floor", goto="floor")
def make(change: EventChange, sent: inputs.Deal) -> str:
    return prize_deals.make(change, sent.terms(change.venue.currency), sent.seen)


@floor_tap
def award_seats(change: EventChange, sent: Nothing) -> str:
    return ending.award_seats(change)
