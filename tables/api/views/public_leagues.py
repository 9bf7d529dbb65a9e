"""What anybody may read of a league."""

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import Field

from tables.api import polling
from tables.api.answers import league
from tables.api.answers.league import LeaguePeriod, LeagueStanding, PublicLeague
from tables.api.paging import Page, Paging
from tables.api.problems import of_public

router = Router(tags=["Public"])


class WhichStandings(Paging):
    period: str = Field("", max_length=32, description="A season's or period's key. Otherwise the league's `period`.")
    venue: str = Field("", max_length=16, description="A venue's code, for a table of only its nights.")


@router.get("/leagues/{slug:code}", response=of_public(PublicLeague), operation_id="get_league")
def get_league(request: HttpRequest, code: str) -> HttpResponse:
    """Its code is in the address of its public standings, and its venues and events give it."""
    return polling.one(request, league.league, code)


@router.get("/leagues/{slug:code}/periods", response=of_public(Page[LeaguePeriod]), operation_id="list_periods")
def list_periods(request: HttpRequest, code: str, paging: Query[Paging]) -> HttpResponse:
    """This season and each that has results, the latest first. A season is followed by its periods."""
    return polling.page(request, paging, league.periods, code)


@router.get("/leagues/{slug:code}/standings", response=of_public(Page[LeagueStanding]), operation_id="list_standings")
def list_standings(request: HttpRequest, code: str, which: Query[WhichStandings]) -> HttpResponse:
    """Best first. Names are as the strictest of the league's venues shows them."""
    return polling.page(request, which, league.table, code, which.period, which.venue)
