"""Tables and seats: who sits where, the button, and the moves that keep the tables even."""

from functools import partial
from typing import Annotated

from django.http import HttpRequest
from django.utils import timezone
from ninja import Query, Router
from pydantic import Field, StrictBool

from tables.api import access, problems, running
from tables.api.answers.floor import FloorResult
from tables.api.answers.floor_tables import FloorTable, of_tables
from tables.api.at_the_desk import DoorWord
from tables.api.bodies import Id, Whole, Write
from tables.api.floor_bodies import SeatNumber, TableAndSeat
from tables.api.paging import Page, Paging
from tables.api.running import ANSWERS, NOTHING
from tables.api.writing import Key
from tables.core.inputs import Vouched
from tables.dealer.services import seats_mode
from tables.floor.views import floor_taps
from tables.models import EventTable
from tables.seating.selectors import room
from tables.seating.services import seats, suggestions, tables
from tournaments.core.change import EventChange
from tournaments.events.services.events import MAX_CAPACITY
from tournaments.models import Power

router = Router(auth=access.Token(), tags=["Tables"])


class SuggestionAnswer(Write):
    seen: Annotated[str, Field(max_length=64)] | None = None
    """The suggestion's `key`. If another has taken its place, the request is refused as `stale`."""

    def seen_key(self, change: EventChange) -> str:
        if self.seen is not None:
            return self.seen
        current = room.view(change.event, change.now).suggestion()
        return current.key if current and not current.dismissed else ""


class ChosenMove(TableAndSeat):
    entry: Id


class Acceptance(SuggestionAnswer):
    moves: Annotated[list[ChosenMove], Field(max_length=MAX_CAPACITY)] | None = None
    """The floor's own choice in place of each suggested move: another seat or, to balance, another player."""


class TableWrite(Write):
    seen: Whole | None = None
    """The table's `hand_number`. If the button has moved since, the request is refused as `stale`."""

    def seen_hand(self, table: EventTable) -> int:
        return table.hand_number if self.seen is None else self.seen


class ButtonSeat(TableWrite):
    seat: SeatNumber


class SeatMove(Write):
    to: TableAndSeat
    seen: TableAndSeat | None = None
    """Where the program saw the player. If they have been moved since, the request is refused as `stale`."""


class LateSeat(DoorWord):
    dealer: StrictBool = False
    """The player is one of the house's dealers. It is the remedy `dealer`."""
    to: TableAndSeat | None = None
    """Left out, the player draws a seat at one of the shortest tables."""


_AS_IT_IS, _ANY_SUGGESTION, _ANY_HAND, _ANY_SEAT = Acceptance(), SuggestionAnswer(), TableWrite(), LateSeat()


@router.get("/events/{slug:code}/tables", response=problems.of_read(Page[FloorTable]), operation_id="list_tables")
def list_tables(request: HttpRequest, code: str, paging: Query[Paging]) -> Page[FloorTable]:
    """By number, with the spare ones, and with players' whole names and stacks."""
    event, _ = access.event_for(request, code, Power.WATCH)
    return paging.of_rows(event.tables.order_by("number"), partial(of_tables, event, timezone.now()))


@router.post("/events/{slug:code}/suggestion/accept", response=ANSWERS, operation_id="accept_suggestion")
def accept_suggestion(request: HttpRequest, code: str, sent: Acceptance = _AS_IT_IS, key: Key = None) -> FloorResult:
    """Makes the suggested moves. The answer has the next suggestion, if there is one."""
    choices = [(move.entry, move.spot) for move in sent.moves or ()] or None
    return running.do(
        request, code, key, sent, lambda change: suggestions.accept(change, sent.seen_key(change), choices)
    )


@router.post("/events/{slug:code}/suggestion/dismiss", response=ANSWERS, operation_id="dismiss_suggestion")
def dismiss_suggestion(
    request: HttpRequest, code: str, sent: SuggestionAnswer = _ANY_SUGGESTION, key: Key = None
) -> FloorResult:
    """Sets it aside until a table's count changes. A redraw is skipped for good."""
    return running.do(request, code, key, sent, lambda change: suggestions.dismiss(change, sent.seen_key(change)))


@router.post("/events/{slug:code}/suggestion/restore", response=ANSWERS, operation_id="restore_suggestion")
def restore_suggestion(request: HttpRequest, code: str, sent: Write = NOTHING, key: Key = None) -> FloorResult:
    """Brings a dismissed suggestion back."""
    return running.tap(request, floor_taps.dismiss, code, key, sent, restore=True)


@router.post("/events/{slug:code}/tables/{int:number}/button", response=ANSWERS, operation_id="set_button")
def set_button(request: HttpRequest, code: str, number: int, sent: ButtonSeat, key: Key = None) -> FloorResult:
    """Says where the button is, which decides who moves to balance tables."""

    def work(change: EventChange) -> str:
        table = tables.in_play(change, number)
        return seats_mode.set_button(change, table, sent.seat, sent.seen_hand(table))

    return running.do(request, code, key, sent, work, table=number)


@router.post("/events/{slug:code}/tables/{int:number}/next-hand", response=ANSWERS, operation_id="next_hand")
def next_hand(
    request: HttpRequest, code: str, number: int, sent: TableWrite = _ANY_HAND, key: Key = None
) -> FloorResult:
    """Moves the button on, in seats mode. Hand for hand, it says that the table has finished: record any bust first."""

    def work(change: EventChange) -> str:
        table = tables.in_play(change, number)
        return seats_mode.next_hand(change, table, sent.seen_hand(table))

    return running.do(request, code, key, sent, work, table=number)


@router.post("/events/{slug:code}/entries/{int:entry_id}/move", response=ANSWERS, operation_id="move_entry")
def move_entry(request: HttpRequest, code: str, entry_id: int, sent: SeatMove, key: Key = None) -> FloorResult:
    """Gives a seated player another seat. One who is in a tracked hand goes when it ends."""

    def work(change: EventChange) -> str:
        origin = sent.seen or seats_mode.seat_of(change, entry_id)
        return seats.move_one(change, change.entry(entry_id), origin.spot, sent.to.spot)

    return running.do(request, code, key, sent, work, entry=entry_id)


@router.post("/events/{slug:code}/entries/{int:entry_id}/seat", response=ANSWERS, operation_id="seat_entry")
def seat_entry(
    request: HttpRequest, code: str, entry_id: int, sent: LateSeat = _ANY_SEAT, key: Key = None
) -> FloorResult:
    """Gives chips and a seat to somebody who holds a place, and was not in the draw."""

    def work(change: EventChange) -> str:
        player, word = change.entry(entry_id), Vouched.read(sent.model_dump()).word
        return f"{player.name} takes {seats.seat_late(change, player, sent.to.spot if sent.to else None, word)}."

    return running.do(request, code, key, sent, work, entry=entry_id)
