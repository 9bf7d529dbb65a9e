"""Dealing the hand that a fact begins: to the players, the stacks and the button of its time."""

from rules_engine.errors import Refusal
from rules_engine.room import button
from tables.cash.services import hand_start
from tables.dealer.services import seats_mode
from tables.facts.selectors import as_it_was, facts
from tables.hands.services import start
from tables.models import EventTable, Fact, Hand, Seat
from tables.seating.services import tables
from tournaments.core.change import EventChange
from tournaments.models import sql


def deal(
    change: EventChange, table: EventTable, fact: Fact, waiting: list[Fact], last: Hand | None
) -> tuple[Hand | None, str]:
    """Returns the hand, unless forfeits left too few players, and what to tell the dealer."""
    named = {seat for one in facts.rest_of_hand(fact, waiting) for n in ("seat", "high") for seat in one.numbers(n)}
    seats = as_it_was.seats(table, fact, last, named)
    if not change.event.is_cash:
        _greet(change, table, [seat for seat in seats if seat.number in named])
    since = as_it_was.chips_since(table, fact, seats)
    seats = [seat for seat in seats if not since[seat.entry_id] or seat.entry.chips > since[seat.entry_id]]
    if not table.is_open and (table.event.is_cash or not seats):
        raise Refusal(f"Table {table.number} is not in play.")
    if not table.is_open and (other := tables.borrower(change, table)):
        raise Refusal(
            f"Table {table.number} has broken, and {other.name} has it now. "
            "The floor can correct the stacks and leave this hand out, or try it again once the table is free."
        )
    newer = table.positions if as_it_was.has_lost_its_button(table, fact) else None
    if newer:
        table.positions = as_it_was.positions(table, fact)
    tables.open_table(change, table, as_it_was=True)
    hand, said = (hand_start.deal_to if change.event.is_cash else start.deal_to)(change, table, last, seats, since)
    fact.done = {"hand": hand and hand.pk, "to": table.positions_data, "turn": table.hand_number}
    if newer and table.seats.exists():
        table.positions = newer
        sql.save([table], "positions_data")
    return hand, said


def _greet(change: EventChange, table: EventTable, playing: list[Seat]) -> None:
    """Somebody whose seat the dealer taps is there, though they may not have been marked as arrived."""
    for seat in playing:
        if seat.needs_count:
            raise Refusal(f"Count {seat.entry.name}'s chips first.")
        if not seat.is_present and seat.entry.checked_in_at and table.seats.filter(pk=seat.pk, number=seat.number):
            seats_mode.mark(change, [seat], here=True)


def place_old_button(table: EventTable, fact: Fact) -> str:
    """It holds for the tablet's own late hands alone, since the table has a newer one, or has broken."""
    seat, shown = fact.numbers("seat"), fact.numbers("shown")
    if not seat or not shown:
        raise Refusal("The floor has placed the button since.")
    placed = button.from_button(seat[0], fact.numbers("sits"), dealt=False)
    fact.done = {"log": None, "to": placed.to_json(), "turn": shown[0] + 1}
    return ""
