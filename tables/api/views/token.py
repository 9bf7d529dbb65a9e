"""Where a program starts: its token, and its venues' rulebooks."""

from django.http import HttpRequest
from ninja import Query, Router

from tables.api import access, problems
from tables.api.answers import token
from tables.api.paging import Page, Paging
from tables.setup.screens.event import usual_rulebook
from tournaments.models import Power
from tournaments.rulebooks.selectors import rulebooks

router = Router(auth=access.Token(), tags=["Set-up"])


@router.get("/token", response=problems.of_read(token.Token), operation_id="get_token")
def get_token(request: HttpRequest) -> token.Token:
    """The token's own name and role, and the venues that it reaches."""
    return token.of_token(access.token_of(request))


@router.get(
    "/venues/{slug:code}/rulebooks", response=problems.of_read(Page[token.Rulebook]), operation_id="list_rulebooks"
)
def list_rulebooks(request: HttpRequest, code: str, paging: Query[Paging]) -> Page[token.Rulebook]:
    """Those that a new event can start from: the house's own, newest first, and then the presets.

    For a director or a host.
    """
    venue, _ = access.venue_for(request, code, Power.HOST)
    presets = rulebooks.available(venue)
    return paging.of(token.of_rulebooks(presets, usual_rulebook(venue, presets), venue.currency))
