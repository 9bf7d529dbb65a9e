from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from rules_engine.errors import Refusal
from tables.operations import inputs
from tournaments.core import access, addresses
from tournaments.core.change import Outcome
from tournaments.core.views.declaring import reads
from tournaments.core.views.taps import respond
from tournaments.models import Power


@reads(inputs.Address)
@require_POST
def choose_address(request: HttpRequest, code: str) -> HttpResponse:
    access.venue_for(request, code, Power.DIRECT)
    ip = inputs.Address.read(request.POST).address
    try:
        addresses.choose(ip)
    except Refusal as refusal:
        return respond(request, Outcome(False, refusal.message))
    return respond(request, Outcome(True, f"The codes now use {ip}." if ip else "Floorcall chooses the address."))
