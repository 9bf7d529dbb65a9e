"""For a house where a player who cannot cover a blind is out before the deal."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from rules_engine.room.button import Positions, next_hand
from rules_engine.rules.rulebook import Rulebook
from rules_engine.structure.blinds import Level


@dataclass(frozen=True)
class Forfeits:
    chips: dict[int, int]  # by seat, first out first; they leave play
    positions: Positions | None  # for the hand to be dealt; None if only one player is left at the table
    rule: str


def before_the_deal(
    last: Positions, stacks: Mapping[int, int], level: Level, rules: Rulebook, from_waitlist: Collection[int] = ()
) -> Forfeits:
    """`next_hand`, less whoever forfeits. `stacks` are by seat, for everybody at the table."""
    left, gone, rule = dict(stacks), dict[int, int](), rules.betting.cite("short_blind")
    positions = next_hand(last, left, from_waitlist, rules.seating)
    if not last.dealt:
        # As if a hand had led up to this one, so that a forfeited small blind is dead and does not pass on.
        last, from_waitlist = Positions(positions.button, positions.button, positions.small_blind), ()
    while rules.betting.short_blind == "forfeit" and (seat := _short(positions, left, level)) is not None:
        gone[seat] = left.pop(seat)
        if len(left) < 2:
            return Forfeits(gone, None, rule)
        positions = next_hand(last, left, from_waitlist, rules.seating)
    return Forfeits(gone, positions, rule)


def _short(positions: Positions, stacks: Mapping[int, int], level: Level) -> int | None:
    for seat, blind in ((positions.big_blind, level.big_blind), (positions.small_blind, level.small_blind)):
        if seat in stacks and seat not in positions.waiting and stacks[seat] < blind:
            return seat
    return None
