"""The director chooses the panels beside the clock."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from tables.displays import inputs
from tables.displays.screens import panels_page
from tables.displays.selectors.panels import of_venue
from tables.displays.services import panels
from tournaments.core import access
from tournaments.core.change import Change, change_venue
from tournaments.core.inputs.common import Nothing
from tournaments.core.views.declaring import reads
from tournaments.core.views.pages import venue_page
from tournaments.core.views.taps import ask, respond
from tournaments.models import Power


@require_GET
def page(request: HttpRequest, code: str) -> HttpResponse:
    venue, _ = access.venue_for(request, code, Power.DIRECT)
    return venue_page(request, venue, "director/televisions/panels.html", panels_page.page(of_venue(venue.pk)))


@reads(inputs.PanelPlace)
@require_POST
def place(request: HttpRequest, code: str) -> HttpResponse:
    venue, director = access.venue_for(request, code, Power.DIRECT)

    def work(change: Change) -> str:
        sent = inputs.PanelPlace.read(request.POST)
        return panels.place(change, sent.panel, sent.side, sent.above)

    outcome = change_venue(ask(request, director, ""), venue.pk, work)
    return respond(request, outcome, goto=reverse("panels", args=[code]))


@reads(Nothing)
@require_POST
def reset(request: HttpRequest, code: str) -> HttpResponse:
    venue, director = access.venue_for(request, code, Power.DIRECT)
    outcome = change_venue(ask(request, director, ""), venue.pk, panels.reset)
    return respond(request, outcome, goto=reverse("panels", args=[code]))
