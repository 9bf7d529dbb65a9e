"""The floor's hand on the clock, and hand for hand."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Router
from pydantic import Field, StrictBool

from rules_engine.errors import Refusal
from rules_engine.structure.blinds import MAX_MINUTES, Break
from tables.api import access, running
from tables.api.answers.floor import FloorResult
from tables.api.bodies import Id, Whole, Write
from tables.api.floor_bodies import Part
from tables.api.running import ANSWERS, NOTHING
from tables.api.writing import Key
from tables.floor.views import floor_taps
from tables.seating.services import halts
from tournaments.core.change import EventChange
from tournaments.events.services import clock

router = Router(auth=access.Token(), tags=["Clock"])
_NO_STAGE = -1


class LevelOrBreak(Part):
    """As the clock gives them."""

    level: Id
    is_break: StrictBool = False
    """It is the break before that level."""


class ClockWrite(Write):
    seen: LevelOrBreak | None = None
    """Where the program saw the clock. If it has moved on, the request is refused as `stale`."""

    def seen_stage(self, change: EventChange) -> int:
        event = change.event
        stage = event.clock.at(change.now).stage
        is_break = isinstance(event.structure.stage(stage, "repeat"), Break)
        now = LevelOrBreak(level=event.structure.level_number(stage) + is_break, is_break=is_break)
        return stage if self.seen in (None, now) else _NO_STAGE


class TimeChange(ClockWrite):
    minutes: Annotated[int, Field(strict=True, ge=1, le=MAX_MINUTES)]


class Jump(LevelOrBreak, ClockWrite):
    """The level to start or, with `is_break`, the break before it."""


class HandCall(Write):
    seen: Whole | None = None
    """The `hand_for_hand` that the program saw, or 0 to start it. Any other is refused as `stale`."""


_ANY_HAND = HandCall()


@router.post("/events/{slug:code}/clock/start", response=ANSWERS, operation_id="start_clock")
def start_clock(request: HttpRequest, code: str, sent: Write = NOTHING, key: Key = None) -> FloorResult:
    """Starts play, after the draw."""
    return running.tap(request, floor_taps.start, code, key, sent)


@router.post("/events/{slug:code}/clock/pause", response=ANSWERS, operation_id="pause_clock")
def pause_clock(request: HttpRequest, code: str, sent: Write = NOTHING, key: Key = None) -> FloorResult:
    """Stops the clock where it is."""
    return running.tap(request, floor_taps.pause, code, key, sent)


@router.post("/events/{slug:code}/clock/resume", response=ANSWERS, operation_id="resume_clock")
def resume_clock(request: HttpRequest, code: str, sent: Write = NOTHING, key: Key = None) -> FloorResult:
    """Runs a paused clock again."""
    return running.tap(request, floor_taps.resume, code, key, sent)


@router.post("/events/{slug:code}/clock/add-time", response=ANSWERS, operation_id="add_time")
def add_time(request: HttpRequest, code: str, sent: TimeChange, key: Key = None) -> FloorResult:
    """Lengthens the level or the break that is on."""
    return _shift(request, code, key, sent, sent.minutes * 60)


@router.post("/events/{slug:code}/clock/take-time", response=ANSWERS, operation_id="take_time")
def take_time(request: HttpRequest, code: str, sent: TimeChange, key: Key = None) -> FloorResult:
    """Shortens the level or the break that is on. Taking all that is left starts the next."""
    return _shift(request, code, key, sent, sent.minutes * -60)


def _shift(request: HttpRequest, code: str, key: str | None, sent: TimeChange, seconds: int) -> FloorResult:
    return running.do(request, code, key, sent, lambda change: clock.shift(change, seconds, sent.seen_stage(change)))


@router.post("/events/{slug:code}/clock/jump", response=ANSWERS, operation_id="jump_clock")
def jump_clock(request: HttpRequest, code: str, sent: Jump, key: Key = None) -> FloorResult:
    """Goes to the start of a level or a break, forwards or back. A paused clock stays paused."""

    def work(change: EventChange) -> str:
        structure = change.event.structure
        stage = structure.stage_after_level(sent.level - 1, after_break=not sent.is_break)
        if sent.is_break and not isinstance(structure.stage(stage, "repeat"), Break):
            raise Refusal(f"There is no break before level {sent.level}.")
        return clock.jump(change, stage, sent.seen_stage(change))

    return running.do(request, code, key, sent, work)


@router.post("/events/{slug:code}/hand-for-hand/call", response=ANSWERS, operation_id="call_hand_for_hand")
def call_hand_for_hand(request: HttpRequest, code: str, sent: HandCall = _ANY_HAND, key: Key = None) -> FloorResult:
    """Starts hand for hand, or calls its next hand without waiting.

    The next hand is called by itself once every table has finished, and hand for hand ends when the bubble bursts.
    """

    def work(change: EventChange) -> str:
        return halts.call_next_hand(change, change.event.hand_for_hand if sent.seen is None else sent.seen)

    return running.do(request, code, key, sent, work)


@router.post("/events/{slug:code}/hand-for-hand/end", response=ANSWERS, operation_id="end_hand_for_hand")
def end_hand_for_hand(request: HttpRequest, code: str, sent: Write = NOTHING, key: Key = None) -> FloorResult:
    """Goes back to ordinary play, and runs the clock."""
    return running.tap(request, floor_taps.hand_for_hand, code, key, sent, end=True)


@router.post("/events/{slug:code}/hand-for-hand/decline", response=ANSWERS, operation_id="decline_hand_for_hand")
def decline_hand_for_hand(request: HttpRequest, code: str, sent: Write = NOTHING, key: Key = None) -> FloorResult:
    """Plays on as usual, although hand for hand is due."""
    return running.tap(request, floor_taps.hand_for_hand, code, key, sent, decline=True)
