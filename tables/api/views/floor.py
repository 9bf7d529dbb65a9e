"""The floor's steps through an event: entry, the draw, announcements and the finish."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Router
from pydantic import Field, StrictBool

from tables.api import access, problems, running
from tables.api.answers.floor import FloorResult, FloorState
from tables.api.bodies import Write
from tables.api.floor_bodies import ChipCounts
from tables.api.running import ANSWERS, NOTHING
from tables.api.writing import Key
from tables.cage.views import prize_deals
from tables.floor.services import ending
from tables.floor.views import floor_taps
from tournaments.models import Power
from tournaments.models.log import MAX_REASON

router = Router(auth=access.Token(), tags=["Floor"])


class Draw(Write):
    everyone: StrictBool = True
    """Seats all who hold a place. False seats only those who have checked in."""


class Announcement(Write):
    text: Annotated[str, Field(max_length=MAX_REASON)]
    """Empty takes the announcement down."""


_EVERYONE = Draw()


@router.get("/events/{slug:code}/floor", response=problems.of_read(FloorState), operation_id="get_floor")
def get_floor(request: HttpRequest, code: str) -> FloorState:
    """How the event stands, with the current suggestion for balancing or breaking tables."""
    event, _ = access.event_for(request, code, Power.WATCH)
    return running.state(event.pk)


@router.post("/events/{slug:code}/open-entry", response=ANSWERS, operation_id="open_entry")
def open_entry(request: HttpRequest, code: str, sent: Write = NOTHING, key: Key = None) -> FloorResult:
    """Outside the time that the house's rules give, this has to overrule them."""
    return running.tap(request, floor_taps.entry_window, code, key, sent, open=True)


@router.post("/events/{slug:code}/close-entry", response=ANSWERS, operation_id="close_entry")
def close_entry(request: HttpRequest, code: str, sent: Write = NOTHING, key: Key = None) -> FloorResult:
    """Closes entry before its time."""
    return running.tap(request, floor_taps.entry_window, code, key, sent, open=False)


@router.post("/events/{slug:code}/draw", response=ANSWERS, operation_id="draw_seats")
def draw_seats(request: HttpRequest, code: str, sent: Draw = _EVERYONE, key: Key = None) -> FloorResult:
    """Gives each player a random seat, and their chips. The clock can then start."""
    return running.tap(request, floor_taps.draw, code, key, sent)


@router.post("/events/{slug:code}/announce", response=ANSWERS, operation_id="announce")
def announce(request: HttpRequest, code: str, sent: Announcement, key: Key = None) -> FloorResult:
    """Puts a line on every screen."""
    return running.tap(request, floor_taps.announce, code, key, sent)


@router.post("/events/{slug:code}/finish", response=ANSWERS, operation_id="finish_event")
def finish_event(request: HttpRequest, code: str, sent: Write = NOTHING, key: Key = None) -> FloorResult:
    """Stores the places and prizes, once one player is left.

    The last bust does this by itself, unless entry is still open or somebody has not paid.
    """
    return running.tap(request, floor_taps.finish, code, key, sent)


@router.post("/events/{slug:code}/finish-by-chips", response=ANSWERS, operation_id="finish_by_chips")
def finish_by_chips(request: HttpRequest, code: str, sent: ChipCounts, key: Key = None) -> FloorResult:
    """Places those who are left by their stacks, at the time limit. It needs every stack that no tablet tracks."""
    return running.do(request, code, key, sent, lambda change: ending.finish_by_chips(change, sent.by_entry()))


@router.post("/events/{slug:code}/award-seats", response=ANSWERS, operation_id="award_seats")
def award_seats(request: HttpRequest, code: str, sent: Write = NOTHING, key: Key = None) -> FloorResult:
    """Finishes a satellite, once there is a seat for everybody who is left."""
    return running.tap(request, prize_deals.award_seats, code, key, sent)
