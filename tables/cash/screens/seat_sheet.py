"""The sheet that opens on a cash table's seat, on the tablet or for the floor."""

from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from rules_engine.room.seating import Spot
from tables.cash.selectors import cash_table, walk_ups
from tables.dealer.screens.parts import Button, opens
from tables.models import EventTable, Seat
from tournaments.core.controls import tap
from tournaments.entries.selectors import field
from tournaments.models import Entry, Venue

MOST_NOT_CALLED = 10


class Candidate(NamedTuple):
    entry: Entry
    is_called: bool
    is_chosen: bool = False


class AnySeat(TypedDict):
    venue: Venue
    table: EventTable
    number: int
    least: int  # of a buy-in
    most: int
    keypad: bool
    is_floor: bool


class OpenSeat(AnySeat):
    candidates: list[Candidate]
    takes_walk_up: bool  # on a tablet, since the floor's page has its own way to add a name


class TakenSeat(AnySeat):
    entry: Entry
    choices: list[Button]
    posting_rule: str
    spots: list[tuple[Spot, str]]  # each in words


def any_seat(table: EventTable, number: int, *, keypad: bool, is_floor: bool) -> AnySeat:
    event = table.event
    least, most = event.cash_rules.buy_in_range(event.stake)
    return AnySeat(
        venue=event.venue, table=table, number=number, least=least, most=most, keypad=keypad, is_floor=is_floor
    )


def open_seat(sheet: AnySeat) -> OpenSeat:
    event = sheet["table"].event
    called = list(field.unseated(event))
    candidates = [Candidate(entry, is_called=True, is_chosen=len(called) == 1) for entry in called]
    if sheet["is_floor"]:
        candidates += [Candidate(entry, is_called=False) for entry in field.waitlist(event)[:MOST_NOT_CALLED]]
    return {**sheet, "candidates": candidates, "takes_walk_up": sheet["keypad"] and walk_ups.has_place(event)}


def taken_seat(sheet: AnySeat, seat: Seat, seats: list[Seat]) -> TakenSeat:
    table = sheet["table"]
    rules, spots = table.event.cash_rules, cash_table.open_spots(table.event)
    choices = [*_sitting(table, seat, may_post=_may_post(table, seat, seats)), Button("Top up", opens("top-up"))]
    if spots:
        choices.append(Button("Change seat or table", opens("change-seat")))
    if not table.in_action_mode or sheet["is_floor"] or not seat.entry.chips:
        choices.append(Button("Count chips", opens("count")))
    choices.append(Button("Cash out", opens("cash-out"), style="danger"))
    owes = seat.owes_blind and rules.posting != "free" and table.hand_number
    return {
        **sheet,
        "entry": seat.entry,
        "choices": choices,
        "posting_rule": rules.cite("posting") if owes else "",
        "spots": [(spot, _in_words(spot, table)) for spot in spots],
    }


def _may_post(table: EventTable, seat: Seat, seats: list[Seat]) -> bool:
    deal, _ = cash_table.states(table.event, table, seats)
    if deal is None or not seat.owes_blind or table.event.cash_rules.posting != "post_or_wait":
        return False
    comes_in_free = seat.is_present and seat.number in deal.dealt_in - deal.posts
    return not comes_in_free


def _sitting(table: EventTable, seat: Seat, *, may_post: bool) -> Iterator[Button]:
    if may_post:
        does = tap("cash-post", table.pk, entry=seat.entry_id, posts=int(not seat.posts))
        posts = f"Posts {table.event.venue.worth(table.event.stake.big_blind)} to come in"
        yield Button("Waits for the big blind", does) if seat.posts else Button(posts, does, style="primary")
    back = "Back, and waits for the big blind" if may_post else "Back"
    does = tap("cash-sit-out", table.pk, entry=seat.entry_id, out=int(seat.is_present))
    yield Button("Sit out" if seat.is_present else back, does)


def _in_words(spot: Spot, table: EventTable) -> str:
    return f"Seat {spot.seat} here" if spot.table == table.number else f"Table {spot.table}, seat {spot.seat}"
