"""What anybody may read of one event."""

from collections.abc import Callable
from typing import TypeVar

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from tables.api import polling
from tables.api.answers import clock, event, prizes, results, room, schedule, structure
from tables.api.paging import Page, Paging
from tables.api.problems import of_public
from tables.live.store import Reader
from tournaments.core import access
from tournaments.core.kinds import Kind

router = Router(tags=["Public"])
V = TypeVar("V")


def _by_code(project: Callable[[Reader, int], V], kind: Kind = Kind.TOURNAMENT) -> Callable[[Reader, str], V]:
    """The code is looked up inside the projection, so that a kept answer needs no query for it."""
    return lambda read, code: project(read, access.public_event(code, kind).pk)


_EVENT, _CLOCK = _by_code(event.project, Kind.EITHER), _by_code(clock.project, Kind.EITHER)
_STRUCTURE, _PRIZES, _RESULTS = _by_code(structure.project), _by_code(prizes.project), _by_code(results.project)
_SEATS, _LEADERS, _WAITLIST = _by_code(room.seats), _by_code(room.leaders), _by_code(room.waitlist)
_DAYS, _BAGS, _THROUGH = _by_code(schedule.of_tournament), _by_code(room.bagged), _by_code(room.through)


@router.get("/events/{slug:code}", response=of_public(event.Event), operation_id="get_event")
def get_event(request: HttpRequest, code: str) -> HttpResponse:
    """What the lobby shows, of a tournament or a cash game."""
    return polling.one(request, _EVENT, code)


@router.get("/events/{slug:code}/clock", response=of_public(clock.Clock), operation_id="get_clock")
def get_clock(request: HttpRequest, code: str) -> HttpResponse:
    """The event's clock alone, whose ETag no entry or bust changes."""
    return polling.one(request, _CLOCK, code)


@router.get("/events/{slug:code}/structure", response=of_public(structure.EventStructure), operation_id="get_structure")
def get_structure(request: HttpRequest, code: str) -> HttpResponse:
    """A tournament's levels and breaks, and the terms of entering again and of buying chips."""
    return polling.one(request, _STRUCTURE, code)


@router.get("/events/{slug:code}/seats", response=of_public(Page[room.PublicSeat]), operation_id="list_seats")
def list_seats(request: HttpRequest, code: str, paging: Query[Paging]) -> HttpResponse:
    """Where everybody sits, in the order of their names. Empty before the draw, and once the event is over."""
    return polling.page(request, paging, _SEATS, code)


@router.get("/events/{slug:code}/leaders", response=of_public(room.ChipLeaders), operation_id="get_leaders")
def get_leaders(request: HttpRequest, code: str) -> HttpResponse:
    """The largest stacks, as far as they have been counted or tracked."""
    return polling.one(request, _LEADERS, code)


@router.get("/events/{slug:code}/waitlist", response=of_public(Page[room.InLine]), operation_id="list_waitlist")
def list_waitlist(request: HttpRequest, code: str, paging: Query[Paging]) -> HttpResponse:
    """Those who have been called, and then those who wait, for as long as they can still be called."""
    return polling.page(request, paging, _WAITLIST, code)


@router.get("/events/{slug:code}/prizes", response=of_public(prizes.EventPrizes), operation_id="get_prizes")
def get_prizes(request: HttpRequest, code: str) -> HttpResponse:
    """The pool, what each place wins, the bounties and any deal."""
    return polling.one(request, _PRIZES, code)


@router.get("/events/{slug:code}/results", response=of_public(Page[results.PublicResult]), operation_id="list_results")
def list_results(request: HttpRequest, code: str, paging: Query[Paging]) -> HttpResponse:
    """Best first. Until the event has finished they are of those who are out, whose places a late entry changes.

    Nobody has a place in a flight. Once a later day has opened, an earlier day's code gives that day's results.
    """
    return polling.page(request, paging, _RESULTS, code)


@router.get("/events/{slug:code}/days", response=of_public(Page[event.ListedEvent]), operation_id="list_days")
def list_days(request: HttpRequest, code: str, paging: Query[Paging]) -> HttpResponse:
    """Every flight and day of the event's tournament, by its start. An event of one day lists itself."""
    return polling.page(request, paging, _DAYS, code)


@router.get("/events/{slug:code}/bags", response=of_public(Page[room.PublicBag]), operation_id="list_bags")
def list_bags(request: HttpRequest, code: str, paging: Query[Paging]) -> HttpResponse:
    """Those who bagged at the end of this day, by rank and then by name. Empty until the day is bagged."""
    return polling.page(request, paging, _BAGS, code)


@router.get("/events/{slug:code}/through", response=of_public(Page[room.PublicBag]), operation_id="list_through")
def list_through(request: HttpRequest, code: str, paging: Query[Paging]) -> HttpResponse:
    """Those who start this later day, from the bags so far, by rank and then by name."""
    return polling.page(request, paging, _THROUGH, code)
