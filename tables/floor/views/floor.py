"""The floor's pages, and the sheets that open over them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_GET

from tables.core.views.common import event_page
from tables.floor.sheets.change import change_context
from tables.floor.sheets.clock import clock_context
from tables.floor.sheets.entry import entry_context
from tables.floor.sheets.found import matches
from tables.floor.sheets.log import log_page
from tables.floor.sheets.printout import printout_context
from tables.floor.sheets.room import count_page, draw_page, room_context
from tables.floor.sheets.table import table_context
from tables.live.pages import live
from tables.seating.selectors import room
from tournaments.core import access
from tournaments.core.inputs.common import Search
from tournaments.core.kinds import Kind
from tournaments.core.screens.may import May
from tournaments.core.views.declaring import reads
from tournaments.entries.selectors import field
from tournaments.models import Power
from tournaments.results.selectors import finishers


@require_GET
def page(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    return event_page(request, event, "floor/page.html", live(request, "floor", code))


@reads(Search)
@require_GET
def find(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    return event_page(request, event, "floor/found.html", matches(event, Search.read(request.GET).q))


@require_GET
def entry_sheet(request: HttpRequest, code: str, entry_id: int) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    entry = field.entries(event).select_related("host", "seat__table").filter(pk=entry_id).first()
    if entry is None:
        raise Http404
    entry.event = event
    context = entry_context(event, entry, May.of(access.powers(request, event.venue)), timezone.now())
    return event_page(request, event, "floor/entry_sheet.html", {**context, **finishers.knockouts(entry)})


@require_GET
def table_sheet(request: HttpRequest, code: str, number: int) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    table = event.tables.filter(number=number).first()
    if table is None:
        raise Http404
    return event_page(request, event, "floor/table_sheet.html", table_context(event, table))


@require_GET
def change_sheet(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.FLOOR)
    view = room.view(event, timezone.now())
    if (suggestion := view.suggestion()) is None:
        return event_page(request, event, "parts/problem.html", {"message": "That suggestion has been dealt with."})
    return event_page(request, event, "floor/change_sheet.html", change_context(view, suggestion))


@require_GET
def clock_sheet(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.FLOOR)
    return event_page(request, event, "floor/clock_sheet.html", clock_context(event, timezone.now()))


@require_GET
def room_sheet(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.FLOOR)
    return event_page(request, event, "floor/room_sheet.html", room_context(event))


@require_GET
def typed_draw(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.FLOOR)
    return event_page(request, event, "floor/typed_draw.html", draw_page(event, timezone.now()))


@require_GET
def chip_count(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.FLOOR)
    return event_page(request, event, "floor/chip_count.html", count_page(event))


@require_GET
def full_log(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH, Kind.EITHER)
    return event_page(request, event, "floor/log.html", log_page(event, request.GET.get("page")))


@require_GET
def printout(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    return event_page(request, event, "floor/print.html", printout_context(event, timezone.now()))
