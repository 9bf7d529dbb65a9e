"""Deals, and ending an event that is not played out."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_GET, require_POST

from rules_engine.errors import Refusal
from tables.cage.services import prize_deals
from tables.core.views.common import event_page, event_tap
from tables.dealer.views.dealer import read_stacks
from tables.floor.services import ending
from tables.floor.views.floor_taps import floor_tap
from tables.seating.selectors import room
from tournaments.core import access
from tournaments.core.change import EventChange, Outcome
from tournaments.core.posted import Posted
from tournaments.core.views.taps import respond, sent_values
from tournaments.entries.selectors import field
from tournaments.models import Action, Event, Power
from tournaments.money.cents import read_money
from tournaments.tokens import fingerprint

MOST_AGREED = 30  # more players than this are shared out by a formula


@require_GET
def page(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.FLOOR)
    seats = list(room.seats(event)) if event.is_running else []
    prizes = field.still_to_win(event, field.summary(event), [seat.entry_id for seat in seats]) if seats else []
    context: dict[str, object] = {"seats": seats, "prizes": list(filter(None, prizes)), "total": sum(prizes)}
    if event.deal:
        made = event.log.filter(action=Action.DEAL_MADE, undone=False).order_by("pk").last()
        context |= {"made": made, "agreed": field.agreed_shares(event)}
    return event_page(request, event, "money/deal.html", may_agree=len(seats) <= MOST_AGREED, **context)


@require_POST
def preview(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.FLOOR)
    try:
        terms = _terms(event, Posted(request.POST))
        doubt = ending.check_counts(event, terms.counted)
        deal = prize_deals.work_out(event, terms)
    except Refusal as refusal:
        return respond(request, Outcome(False, refusal.message, refusal.rule))
    rows = [(entry, terms.counted.get(entry.pk, entry.chips), deal.amounts[entry.pk]) for entry in field.in_play(event)]
    context = {"event": event, "venue": event.venue, "deal": deal, "terms": terms, "sent": sent_values(request)}
    context |= {"rows": sorted(rows, key=lambda row: -row[1]), "seen": fingerprint(deal), "doubt": doubt}
    return respond(request, Outcome(True, ""), sheet=render_to_string("money/deal_sheet.html", context))


@event_tap(Power.FLOOR, "floor", goto="floor")
def make(change: EventChange, posted: Posted) -> str:
    return prize_deals.make(change, _terms(change.event, posted), posted.text("seen"))


@floor_tap
def award_seats(change: EventChange, posted: Posted) -> str:
    return ending.award_seats(change)


def _terms(event: Event, posted: Posted) -> prize_deals.Terms:
    def money(name: str, what: str) -> int:
        return read_money(posted.text(name) or "0", event.venue.currency, what)

    agreed = {entry: money(f"share_{entry}", "a share") for entry in posted.numbers("entry")}
    left = money("left_to_play", "the money left to play for")
    return prize_deals.Terms(
        posted.choice("method", prize_deals.Method), read_stacks(posted), agreed, left, posted.flag("abandoned")
    )
