"""The director chooses the house's look."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from rules_engine.errors import Refusal
from tournaments.core import access
from tournaments.core.change import Ask, Change, Outcome, change_venue
from tournaments.core.inputs.common import Editing
from tournaments.core.views.declaring import reads
from tournaments.core.views.editing import editing
from tournaments.core.views.errors import problem
from tournaments.core.views.pages import venue_page
from tournaments.core.views.taps import ask, get_or_post, respond
from tournaments.looks import inputs
from tournaments.looks.choices import Choices
from tournaments.looks.pictures.checking import checked
from tournaments.looks.screens import page as screen
from tournaments.looks.selectors import looks
from tournaments.looks.services import looks as changing
from tournaments.models import Picture, Power, Venue


@reads(inputs.Chosen, Editing)
@get_or_post
def page(request: HttpRequest, code: str) -> HttpResponse:
    venue, director = access.venue_for(request, code, Power.DIRECT)
    if request.method == "GET":
        others = Venue.objects.filter(organisation=venue.organisation_id).exclude(pk=venue.pk).order_by("name")
        return venue_page(request, venue, "director/televisions/look.html", screen.page(venue, others))

    def work(change: Change) -> str:
        with editing(request, lambda: looks.of_venue(venue.pk)):
            return changing.choose(change, _choices(venue, request.POST))

    return respond(request, change_venue(ask(request, director, ""), venue.pk, work), request.path)


@reads(inputs.Chosen)
@require_GET
def tried(request: HttpRequest, code: str) -> HttpResponse:
    venue, _ = access.venue_for(request, code, Power.DIRECT)
    try:
        choices = _choices(venue, request.GET)
    except Refusal as refusal:
        return problem(request, 400, refusal.message)
    return render(request, "director/televisions/look_tried.html", {"tried": screen.tried(choices)})


@reads(inputs.Uploaded)
@require_POST
def upload(request: HttpRequest, code: str) -> HttpResponse:
    """Answers with the code of a draft, which the page's form then names. A second try only makes another draft."""
    venue, director = access.venue_for(request, code, Power.DIRECT)
    try:
        purpose = inputs.Uploaded.read(request.POST).purpose
        picture = checked(request.FILES.get("picture"), purpose)
    except Refusal as refusal:
        return respond(request, Outcome(False, refusal.message))
    outcome = change_venue(Ask(director), venue.pk, lambda change: changing.keep_draft(change, picture))
    return respond(request, outcome, code=picture.code)


def _choices(venue: Venue, data: QueryDict) -> Choices:
    sent = inputs.Chosen.read(data)
    logo = looks.picture(venue, sent.logo, Picture.Purpose.LOGO)
    background = looks.picture(venue, sent.background, Picture.Purpose.BACKGROUND)
    return Choices(sent.theme, sent.accent, sent.page, looks.as_logo(logo), looks.as_background(background))
