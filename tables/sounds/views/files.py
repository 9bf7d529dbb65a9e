"""The house's own sounds: the director's page of them, and the files that televisions fetch."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from rules_engine.errors import Refusal
from tables.models import SoundFile
from tables.sounds import checking, inputs
from tables.sounds.screens.pages import sounds_page
from tables.sounds.services import files
from tournaments.core import access
from tournaments.core.change import Change, Outcome, change_venue
from tournaments.core.views.declaring import reads
from tournaments.core.views.pages import venue_page
from tournaments.core.views.taps import ask, download, respond
from tournaments.models import Power


@require_GET
def page(request: HttpRequest, code: str) -> HttpResponse:
    venue, _ = access.venue_for(request, code, Power.DIRECT)
    return venue_page(request, venue, "director/televisions/sounds.html", sounds_page(venue))


@reads(inputs.OfSound)
@require_POST
def add(request: HttpRequest, code: str) -> HttpResponse:
    """The file is checked before the change begins, so that a slow one holds up nobody's tap."""
    venue, director = access.venue_for(request, code, Power.DIRECT)
    try:
        sound, checked = inputs.OfSound.read(request.POST).sound, checking.check(request.FILES.get("file"))
    except Refusal as refusal:
        return respond(request, Outcome(False, refusal.message))
    outcome = change_venue(ask(request, director, ""), venue.pk, lambda change: files.use(change, sound, checked))
    return respond(request, outcome, goto=reverse("sounds", args=[code], fragment=f"sound-{sound}"))


@reads(inputs.Removing)
@require_POST
def remove(request: HttpRequest, code: str) -> HttpResponse:
    venue, director = access.venue_for(request, code, Power.DIRECT)

    def work(change: Change) -> str:
        sent = inputs.Removing.read(request.POST)
        return files.remove(change, sent.sound, sent.seen)

    outcome = change_venue(ask(request, director, ""), venue.pk, work)
    return respond(request, outcome, goto=reverse("sounds", args=[code]))


@require_GET
def file(request: HttpRequest, code: str, recording: str) -> HttpResponse:
    """An attachment, so that a browser never shows it as a page, whatever is in its tags."""
    found = SoundFile.objects.filter(venue=access.public_venue(code), digest=recording).first()
    if found is None:
        raise Http404
    response = download(bytes(found.content), found.sound, found.content_type)
    response["Cache-Control"] = "private, max-age=31536000, immutable"  # any answer may renew a session's cookie
    return response
