"""What a tournament's dealer is told: in the middle of the felt or, in action mode, under the table."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from tables.bagging.screens import tablet as bagging
from tables.dealer.screens import parts
from tables.dealer.screens.parts import Button, Note
from tables.dealer.selectors.state import Loan, Moving
from tournaments.core.controls import sheet, tap

_HALT, _HAND_FOR_HAND = "stop halt", "hand-for-hand"


class Notices(NamedTuple):
    play: tuple[Note, ...]  # these stand above the clock's own notices, and the rest below
    race: Markup
    seats: tuple[Note, ...]
    leavers: tuple[Note, ...]
    leavers_in_a_sheet: bool
    coming: tuple[Note, ...]


def notices(loan: Loan) -> Notices:
    return Notices(
        play=(*_play(loan), *bagging.notes(loan), *parts.ruling(loan)),
        race=sheet("race-sheet", loan.pk),
        seats=tuple(_seats(loan)),
        leavers=leavers(loan),
        leavers_in_a_sheet=len(loan.leaving) > (1 if loan.halted_by or loan.in_action_mode else 3),
        coming=tuple(map(Note, _coming(loan.coming))),
    )


def leavers(loan: Loan) -> tuple[Note, ...]:
    taken = {sitter.number for sitter in loan.sitters}

    def who(move: Moving) -> str:
        has_gone = move.from_seat in taken and not move.waiting
        return move.name if has_gone else f"Seat {move.from_seat}, {move.name},"

    return tuple(
        Note(
            f"{who(move)} goes to table {move.to_table} seat {move.to_seat}" + " after this hand" * move.waiting,
            until=move.until,
        )
        for move in loan.leaving
    )


def _play(loan: Loan) -> Iterator[Note]:
    terms = loan.terms
    if loan.held:
        yield Note("Halted by the floor. Deal no new hand.", _HALT)
    elif loan.halted_by:
        yield Note("Halted. Deal no new hand.", _HALT, terms.rules.seating.cite(loan.halted_by))
    elif terms.time_up:
        yield Note("Time is up. Finish this hand, then count the chips.", _HALT)
    if loan.has_played:
        yield Note("Hand for hand: wait for the other tables.", _HAND_FOR_HAND)
    elif terms.hand_for_hand:
        reminder = "" if loan.in_action_mode else " Record any bust before you finish it."
        yield Note(f"Hand for hand: deal hand {terms.hand_for_hand}.{reminder}", _HAND_FOR_HAND)


def _seats(loan: Loan) -> Iterator[Note]:
    if claimed := next((sitter for sitter in loan.sitters if sitter.bust_claimed), None):
        asks_who_won = loan.terms.has_bounty and not (claimed.bust_reported or loan.in_action_mode)
        out = parts.opens(f"bounty-{claimed.number}") if asks_who_won else tap("bust", loan.pk, entry=claimed.entry_id)
        answers = (
            Button("Out", out),
            Button("Still in", tap("still-in", loan.pk, entry=claimed.entry_id)),
        )
        asks = "Reported by phone" if claimed.bust_reported else "The desk asks"
        yield Note(f"{asks}: is seat {claimed.number}, {claimed.name}, out?", buttons=answers)
    if loan.button_wanted:
        yield Note("The floor needs to move a player. Tap where the button is.")
    if loan.redraw:
        yield Note(f"{loan.redraw.words}: everybody has a new seat, as shown.", until=loan.redraw.until)


def _coming(moves: tuple[Moving, ...]) -> list[str]:
    if len(moves) > 2:
        seats = ", ".join(map(str, sorted(move.to_seat for move in moves)))
        return [f"{len(moves)} players are coming, to seats {seats}"]
    return [
        f"{move.name} is coming from table {move.from_table} to seat {move.to_seat}"
        + ", after a hand there" * move.waiting
        for move in moves
    ]
