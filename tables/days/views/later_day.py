"""The floor's taps on a later day and on the bags before it, and the draw on paper."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from tables.core.inputs import OfEntry
from tables.core.views.common import event_page, event_tap
from tables.days import inputs
from tables.days.screens.printed_draw import draw_page
from tables.days.services import corrections, draw, opening, survivors
from tournaments.core import access
from tournaments.core.change import EventChange
from tournaments.core.inputs.common import Nothing
from tournaments.core.views.declaring import reads
from tournaments.models import Power

days_tap = event_tap(Power.FLOOR, "floor", spans_days=True)


@reads(inputs.Listing)
@require_GET
def printed_draw(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    if event.tournament_id is None or event.day.number == 1:
        raise Http404
    by_table = inputs.Listing.read(request.GET).by == "table"
    return event_page(request, event, "days/draw.html", draw_page(event, by_table=by_table))


@days_tap
def make_draw(change: EventChange, sent: inputs.Draw) -> str:
    return draw.draw(change, again=sent.again)


@days_tap
def withdraw(change: EventChange, sent: Nothing) -> str:
    return draw.withdraw(change)


@days_tap
def use_free_seats(change: EventChange, sent: Nothing) -> str:
    return draw.use_free_seats(change)


@days_tap
def open_day(change: EventChange, sent: Nothing) -> str:
    return opening.open_day(change)


@days_tap
def correct_bag(change: EventChange, sent: inputs.Recount) -> str:
    return corrections.correct(change, sent.bag, sent.chips)


@days_tap
def bag_after_all(change: EventChange, sent: inputs.Survivor) -> str:
    return survivors.bag_after_all(change, change.entry(sent.entry), sent.chips)


@days_tap
def out_after_all(change: EventChange, sent: OfEntry) -> str:
    return survivors.out_after_all(change, change.entry(sent.entry))
