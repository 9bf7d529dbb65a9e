"""Pairing the venue's tablets."""

from typing import TypedDict

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from tables.dealer import inputs
from tables.dealer.selectors import contact
from tables.dealer.services import tablets
from tables.models import Tablet
from tournaments.core import access, addresses, throttle
from tournaments.core.change import Change, change_venue
from tournaments.core.views.declaring import reads
from tournaments.core.views.errors import too_often
from tournaments.core.views.pages import venue_page
from tournaments.core.views.taps import ask, respond
from tournaments.models import Power


class TabletsPage(TypedDict):
    address: str
    tables: list[int]
    tablets: list[tuple[Tablet, bool]]  # each with whether it is in touch


@require_GET
def tablet_list(request: HttpRequest, code: str) -> HttpResponse:
    place, _ = access.venue_for(request, code, Power.FLOOR)
    paired = Tablet.objects.filter(table__venue=place).select_related("table", "dealer").order_by("table__number")
    page = TabletsPage(
        address=addresses.origin(request) + reverse("tablet"),
        tables=list(place.tables.order_by("number").values_list("number", flat=True)),
        tablets=[(tablet, contact.is_in_touch(tablet, timezone.now())) for tablet in paired],
    )
    return venue_page(request, place, "director/tablets.html", page)


@reads(inputs.Pairing)
@require_POST
def pair(request: HttpRequest, code: str) -> HttpResponse:
    place, staff = access.venue_for(request, code, Power.FLOOR)
    if wait := throttle.PAIRING_BY.take(staff.pk):
        return too_often(request, "Too many wrong codes", wait)
    sent = inputs.Pairing.read(request.POST)
    outcome = change_venue(ask(request, staff, "floor"), place.pk, lambda c: tablets.pair(c, sent.code, sent.table()))
    if outcome.ok:
        throttle.PAIRING_BY.give_back(staff.pk)
    return respond(request, outcome, goto="" if sent.stay else reverse("tablets", args=[code]))


@reads(inputs.OfTablet)
@require_POST
def unpair(request: HttpRequest, code: str) -> HttpResponse:
    place, staff = access.venue_for(request, code, Power.FLOOR)

    def work(change: Change) -> str:
        return tablets.unpair(change, inputs.OfTablet.read(request.POST).tablet)

    outcome = change_venue(ask(request, staff, "floor"), place.pk, work)
    return respond(request, outcome, goto=reverse("tablets", args=[code]))
