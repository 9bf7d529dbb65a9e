"""The floor's sheets at the end of a day, and the bag slips."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.http import require_GET

from rules_engine.errors import Refusal
from tables.bagging import inputs
from tables.bagging.screens import sheets
from tables.core.views.common import event_page
from tables.models.table import MAX_TABLE_NUMBER
from tournaments.core import access
from tournaments.core.views.declaring import reads
from tournaments.core.whole_numbers import MAX_ID
from tournaments.days.selectors import days
from tournaments.models import Bag, Power


@require_GET
def day_end_sheet(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.FLOOR)
    if not event.is_running:
        return event_page(request, event, "parts/problem.html", {"message": "This event is not being played."})
    if later := days.next_day(event):
        return event_page(request, event, "bagging/last_hands_sheet.html", sheets.last_hands_sheet(event, later))
    return event_page(request, event, "bagging/another_day_sheet.html", sheets.another_day_sheet(event, timezone.now()))


@require_GET
def bags_sheet(request: HttpRequest, code: str, number: int) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    table = get_object_or_404(event.tables, number=min(number, MAX_TABLE_NUMBER + 1))
    return event_page(request, event, "bagging/bags_sheet.html", sheets.bags_sheet(event, table))


@reads(inputs.Slips)
@require_GET
def slips(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    try:
        asked = inputs.Slips.read(request.GET)
    except Refusal as refusal:
        raise BadRequest(refusal.message) from None
    page = sheets.slips_page(event, asked.table, asked.first, asked.last)
    return event_page(request, event, "bagging/slips.html", page)


@require_GET
def slip(request: HttpRequest, code: str, number: int) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    bag = get_object_or_404(
        Bag.objects.select_related("entry__player", "staff"), event=event, number=min(number, MAX_ID)
    )
    return event_page(request, event, "bagging/slips.html", sheets.slip_page(event, bag))
