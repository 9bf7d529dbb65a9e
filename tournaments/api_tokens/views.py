"""The tokens' page."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from tournaments.api_tokens import inputs, screens, services
from tournaments.core import access, addresses
from tournaments.core.change import Change, change_venue
from tournaments.core.views.declaring import reads
from tournaments.core.views.pages import venue_page
from tournaments.core.views.taps import ask, respond, wants_json
from tournaments.models import ApiToken, Power
from tournaments.tokens import digest

_PAGE = "director/connections/tokens.html"


@require_GET
def token_list(request: HttpRequest, code: str) -> HttpResponse:
    venue, reader = access.venue_for(request, code, Power.DIRECT)
    return venue_page(request, venue, _PAGE, screens.tokens_page(venue, reader))


@reads(inputs.NewToken)
@never_cache
@require_POST
def make_token(request: HttpRequest, code: str) -> HttpResponse:
    """Only this response holds the token. The outcome is stored, so its message is written for a retry."""
    venue, director = access.venue_for(request, code, Power.DIRECT)
    secrets: list[str] = []

    def work(change: Change) -> str:
        sent = inputs.NewToken.read(request.POST)
        secrets.append(services.make(change, sent.name, sent.role, sent.venue))
        return "The token was made, but cannot be shown again. If you did not see it, revoke it and make another."

    outcome = change_venue(ask(request, director, ""), venue.pk, work)
    if not (outcome.ok and secrets):
        return respond(request, outcome, goto=reverse("api-tokens", args=[code]))
    token = ApiToken.objects.get(token_digest=digest(secrets[0]))
    page = screens.tokens_page(venue, director, screens.shown_once(secrets[0], token, addresses.origin(request)))
    if not wants_json(request):
        return venue_page(request, venue, _PAGE, page)
    sheet = render_to_string("director/connections/token_sheet.html", {**page, "venue": venue}, request)
    return respond(request, replace(outcome, message="The token is made. Open it, and copy it now."), sheet=sheet)


@reads(inputs.OfToken)
@require_POST
def revoke_token(request: HttpRequest, code: str) -> HttpResponse:
    venue, director = access.venue_for(request, code, Power.DIRECT)
    outcome = change_venue(
        ask(request, director, ""), venue.pk, lambda c: services.revoke(c, inputs.OfToken.read(request.POST).token)
    )
    return respond(request, outcome, goto=reverse("api-tokens", args=[code]))
