"""The television inside the Look page. It is the only page that may be framed, and only by this site."""

from csp.constants import SELF
from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_GET

from tables.displays.screens import sample_lobby
from tables.live.pages import holder
from tables.live.store import Reader, for_one_use
from tournaments.core import access, topics
from tournaments.looks.filters import dress_of
from tournaments.models import Power


@csp_replace({"frame-ancestors": [SELF]})  # type: ignore[arg-type]  # its types allow a view no arguments
@xframe_options_sameorigin
@require_GET
def preview(request: HttpRequest, code: str) -> HttpResponse:
    venue, _ = access.venue_for(request, code, Power.DIRECT)
    now = timezone.now()
    read = Reader(for_one_use(), now)
    parts = {"look": topics.look, "ticker": topics.ticker, "sponsors": topics.sponsors}
    shown = {
        "socket": "",
        "live": {name: holder(topic(venue.pk), Reader(for_one_use(), now)) for name, topic in parts.items()},
        "dress": dress_of(venue),
        "lobby": sample_lobby.lobby(read, venue),
        "scenes": sample_lobby.timelines(venue, now),
    }
    return render(request, "television/preview.html", shown)
