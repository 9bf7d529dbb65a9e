"""Who leaves a full table, and for which seat at a short one."""

from collections.abc import Collection

from rules_engine.room.button import big_blind_order, clockwise, next_hand
from rules_engine.room.seating import Table
from rules_engine.rules.sections.seating import Seating


def movable(table: Table, rules: Seating) -> set[int]:
    return table.players.keys() - table.locked - (table.dealers if rules.dealers_stay else set())


def seat_to_fill(taker: Table, rules: Seating) -> int:
    open_seats, positions = taker.open_seats, taker.positions
    if rules.who_moves == "same_position" and (vacated := [seat for seat in taker.vacated if seat in open_seats]):
        return vacated[-1]
    if positions is None or not taker.players:
        return open_seats[0]
    seats = big_blind_order(positions, open_seats)
    return next((seat for seat in seats if next_hand(positions, [*taker.players, seat]).small_blind != seat), seats[0])


def seat_to_leave(giver: Table, free: Collection[int], taker: Table, target: int, rules: Seating) -> int:
    """One of the `free` seats. `giver` is as it was before any move, and `taker` as it will be after them all."""
    if giver.positions is None:
        return min(free)
    if rules.who_moves == "big_blind" or taker.positions is None:
        return big_blind_order(giver.positions, free)[0]
    here, there = giver.positions, taker.positions
    # Counting from the blinds, and in players, matches positions even past empty seats and dead blinds.
    marked = {there.button: here.button, there.small_blind: here.small_blind, there.big_blind: here.big_blind}
    order = clockwise(giver.players, here.big_blind)
    same = marked.get(target) or order[clockwise(taker.players, there.big_blind).index(target) % len(order)]
    return clockwise(free, same - 1)[0]
