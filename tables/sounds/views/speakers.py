"""One television's sound: the staff's sheet for it, and what the television tells of itself."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_GET, require_POST

from tables.core.access import own_television
from tables.sounds import inputs
from tables.sounds.screens.pages import speaker_sheet
from tables.sounds.services import speakers
from tables.televisions.services.pairing import NOT_HERE
from tournaments.core import access
from tournaments.core.change import Change, Outcome, change_venue
from tournaments.core.views.declaring import reads
from tournaments.core.views.errors import problem
from tournaments.core.views.taps import ask, respond
from tournaments.models import Power

SHEET = "director/televisions/sound_sheet.html"


@require_GET
def sheet(request: HttpRequest, code: str, television_id: int) -> HttpResponse:
    venue, _ = access.venue_for(request, code, Power.FLOOR)
    if (values := speaker_sheet(venue, television_id)) is None:
        return problem(request, 404, NOT_HERE)
    return HttpResponse(render_to_string(SHEET, values))


@reads(inputs.Choosing)
@require_POST
def choose(request: HttpRequest, code: str) -> HttpResponse:
    """After a test the sheet comes back, so that the volume can be tried again."""
    venue, staff = access.venue_for(request, code, Power.FLOOR)

    def work(change: Change) -> str:
        sent = inputs.Choosing.read(request.POST)
        saved = speakers.choose(change, sent.television, sent.choices, sent.seen)
        return speakers.test(change, sent.television, sent.tested()) if sent.test else saved

    outcome = change_venue(ask(request, staff, "floor"), venue.pk, work)
    sent = inputs.Choosing.read(request.POST) if outcome.ok else None
    if sent and sent.test and (values := speaker_sheet(venue, sent.television, outcome.message)):
        return respond(request, outcome, sheet=render_to_string(SHEET, values))
    return respond(request, outcome)


@reads(inputs.Report)
@require_POST
def report(request: HttpRequest, television_id: int) -> HttpResponse:
    television = own_television(request, television_id)
    if television.venue_id is None:
        return respond(request, Outcome(False, "This television is not paired."))

    def work(change: Change) -> str:
        sent = inputs.Report.read(request.POST)
        return speakers.note(change, television.pk, needs_tap=sent.needs_tap, lacks_voice=sent.lacks_voice)

    return respond(request, change_venue(ask(request, None, "television"), television.venue_id, work))
