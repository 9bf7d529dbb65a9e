"""What the tablet's script needs to know of its table, and the keys that follow the level and the game."""

import json
from typing import NamedTuple

from rules_engine.games import Game, Limit
from rules_engine.room.button import Positions
from tables.dealer.selectors.state import Loan
from tables.facts import kinds
from tables.mixed.screens import TableGame

ROUTES = " ".join(sorted(kinds.AT_TABLE))
_SIZES = {Limit.FIXED_LIMIT: ("least", "Bet"), Limit.POT_LIMIT: ("most", "Pot"), Limit.SPREAD_LIMIT: ("most", "Max")}


class Keypad(NamedTuple):
    loan_id: int
    mode: str  # nothing at a table that is not in play
    shown: str  # the count of deals, and the button and blinds, which a fact about a hand sends back
    routes: str  # those whose taps are sent as facts
    keys: str  # as JSON: what each of the four keys that vary does, and its label
    has_low: bool
    may_have_low: bool  # the game may have changed to one that does, while the tablet was out of touch
    is_cash: bool
    on_split: str  # a reminder


def keypad(loan: Loan, smallest_chip: int, mixed: TableGame | None, *, has_seats: bool) -> Keypad:
    terms, variant = loan.terms, mixed.game if mixed else loan.terms.game
    keys = [(ending, ending) for ending in endings(smallest_chip)]
    if variant.limit and (size := _SIZES.get(variant.limit)):
        keys[-1] = size
    must_declare = terms.rules.betting.declare_playing_the_board and variant.game is Game.HOLDEM
    return Keypad(
        loan_id=loan.pk,
        mode="" if not has_seats else "action" if loan.in_action_mode else "seats",
        shown=" ".join(map(str, shown(loan.hand_number, loan.positions))),
        routes=ROUTES,
        keys=json.dumps(keys),
        has_low=variant.game is Game.OMAHA_HI_LO,
        may_have_low=mixed is not None and mixed.may_have_low,
        is_cash=terms.stake is not None,
        on_split="Did each who plays the board say so?" * must_declare,
    )


def shown(hand_number: int, at: Positions | None) -> list[int]:
    return [hand_number, at.button, at.small_blind, at.big_blind, int(at.dealt), *sorted(at.waiting)] if at else []


def endings(smallest_chip: int) -> tuple[str, ...]:
    """How amounts that are made of these chips most often end, so that most take two keys."""
    if smallest_chip < 100:
        return "00", "25", "50", "75"
    return ("00", "000", "500", "0000") if smallest_chip < 1_000 else ("00", "000", "5000", "0000")
