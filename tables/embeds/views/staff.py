"""The director chooses an embed, sees it, and copies its snippet."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_GET

from rules_engine.errors import Refusal
from tables.embeds.inputs import Wanted
from tables.embeds.screens import maker
from tournaments.core import access, addresses
from tournaments.core.views.declaring import reads
from tournaments.core.views.pages import venue_page
from tournaments.models import Power


@reads(Wanted)
@require_GET
def page(request: HttpRequest, code: str) -> HttpResponse:
    venue, _ = access.venue_for(request, code, Power.DIRECT)
    try:
        wanted = Wanted.read(request.GET)
    except Refusal as refusal:
        raise BadRequest(str(refusal)) from None
    shown = maker.page(venue, wanted, addresses.origin(request), timezone.now())
    return venue_page(request, venue, "director/connections/embeds.html", shown)
