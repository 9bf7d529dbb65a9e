"""What anybody may read of a venue and its festivals."""

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from tables.api import polling
from tables.api.answers import cash_lists, schedule
from tables.api.answers.cash_lists import CashList
from tables.api.answers.event import ListedEvent
from tables.api.answers.schedule import PublicFestival, PublicVenue
from tables.api.paging import Page, Paging
from tables.api.problems import of_public
from tables.festivals import selectors as festivals
from tables.live.store import Reader
from tournaments.core import access

router = Router(tags=["Public"])


def _venue(read: Reader, code: str) -> PublicVenue:
    return schedule.venue(read, access.public_venue(code))


def _schedule(read: Reader, code: str) -> tuple[ListedEvent, ...]:
    return schedule.of_venue(read, access.public_venue(code).pk)


def _cash_lists(read: Reader, code: str) -> tuple[CashList, ...]:
    return cash_lists.project(read, access.public_venue(code).pk)


def _festival(read: Reader, code: str) -> PublicFestival:
    return schedule.festival(read, festivals.by_code(code).pk)


def _festival_schedule(read: Reader, code: str) -> tuple[ListedEvent, ...]:
    return schedule.of_festival(read, festivals.by_code(code).pk)


@router.get("/venues/{slug:code}", response=of_public(PublicVenue), operation_id="get_venue")
def get_venue(request: HttpRequest, code: str) -> HttpResponse:
    """With the codes of its leagues and festivals."""
    return polling.one(request, _venue, code)


@router.get("/venues/{slug:code}/schedule", response=of_public(Page[ListedEvent]), operation_id="list_schedule")
def list_schedule(request: HttpRequest, code: str, paging: Query[Paging]) -> HttpResponse:
    """The first 50 tournaments, by their start, that are to come, are being played, or ended in the last 12 hours.

    A cancelled one is left out, and so is one that has not begun 12 hours after its time.
    """
    return polling.page(request, paging, _schedule, code)


@router.get("/venues/{slug:code}/cash-lists", response=of_public(Page[CashList]), operation_id="list_cash_lists")
def list_cash_lists(request: HttpRequest, code: str, paging: Query[Paging]) -> HttpResponse:
    """The cash games that are open, each with its tables and its list, in the order in which they opened."""
    return polling.page(request, paging, _cash_lists, code)


@router.get("/festivals/{slug:code}", response=of_public(PublicFestival), operation_id="get_festival")
def get_festival(request: HttpRequest, code: str) -> HttpResponse:
    """The heading of its public page."""
    return polling.one(request, _festival, code)


@router.get(
    "/festivals/{slug:code}/schedule", response=of_public(Page[ListedEvent]), operation_id="list_festival_schedule"
)
def list_festival_schedule(request: HttpRequest, code: str, paging: Query[Paging]) -> HttpResponse:
    """All its events and their days, by their start, with those that are over or were cancelled."""
    return polling.page(request, paging, _festival_schedule, code)
