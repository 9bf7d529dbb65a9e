"""From a table between hands to the setup of its next one."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from rules_engine.games import AnteKind, Game, Limit
from rules_engine.hands.outcome import Knockout
from rules_engine.hands.setup import Player, Setup
from rules_engine.room.button import Positions
from rules_engine.structure.blinds import Level


@dataclass(frozen=True)
class Stakes:
    game: Game
    limit: Limit
    ante_kind: AnteKind
    level: Level
    spread_big_blinds: int
    smallest_chip: int


def setup_for(
    stakes: Stakes,
    positions: Positions,
    stacks: Mapping[int, int],
    absent: Collection[int],
    *,
    two_left: bool,
    penalised: Collection[int] = (),
) -> Setup:
    """`stacks` are by seat. Whoever waits for the button to pass is left out."""
    dealt_in = sorted(stacks.keys() - positions.waiting)
    level, is_spread = stakes.level, stakes.limit is Limit.SPREAD_LIMIT
    return Setup(
        game=stakes.game,
        limit=stakes.limit,
        small_blind=level.small_blind,
        big_blind=level.big_blind,
        ante=level.ante,
        ante_kind=stakes.ante_kind,
        small_bet=level.small_bet or None,
        big_bet=level.big_bet or None,
        spread_top=level.big_blind * stakes.spread_big_blinds if is_spread else None,
        smallest_chip=stakes.smallest_chip,
        two_left=two_left,
        button_seat=positions.button,
        small_blind_seat=positions.small_blind if positions.small_blind in dealt_in else None,
        big_blind_seat=positions.big_blind,
        players=tuple(Player(seat, stacks[seat], seat in absent, penalised=seat in penalised) for seat in dealt_in),
    )


def ranking_stack(knockout: Knockout, *, after_ante: bool) -> int:
    """The stack that places a player among others who are out on the same hand."""
    return knockout.after_ante if after_ante else knockout.starting_stack
