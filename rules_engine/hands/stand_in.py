"""For simulations: Hold'em stands in for a game that is not ruled on, with that game's forced bets and limit."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from rules_engine.games import AnteKind, Game, Limit
from rules_engine.hands import bots, deck, play
from rules_engine.hands.next_deal import Stakes, setup_for
from rules_engine.hands.outcome import Outcome, outcome
from rules_engine.hands.rules import Betting
from rules_engine.hands.setup import Setup
from rules_engine.room.button import Positions, clockwise
from rules_engine.structure.blinds import Level
from rules_engine.structure.variants import Variant


def setup(
    game: Variant, level: Level, ante_kind: AnteKind, positions: Positions, stacks: Mapping[int, int], rng: Random
) -> Setup:
    """In stud everybody antes, and the bring-in is a lone blind that falls on anybody."""
    limit = game.limit or (Limit.FIXED_LIMIT if level.small_bet else Limit.NO_LIMIT)
    limit = Limit.FIXED_LIMIT if limit is Limit.SPREAD_LIMIT else limit
    stakes = Stakes(Game.HOLDEM, limit, ante_kind, level, spread_big_blinds=0, smallest_chip=1)
    if game.is_stud:
        *_, last, bring_in = clockwise(stacks, rng.choice(sorted(stacks)))
        forced = {"small_blind": 0, "big_blind": level.bring_in or level.small_bet or level.big_blind}
        stakes = replace(stakes, ante_kind=AnteKind.PER_PLAYER, level=level.model_copy(update=forced))
        positions = Positions(last, 0, bring_in)
    elif not level.big_blind:
        blinds = {"small_blind": level.small_bet // 2, "big_blind": level.small_bet}
        stakes = replace(stakes, level=level.model_copy(update=blinds))
    return setup_for(stakes, positions, stacks, absent=(), two_left=False)


def played(dealt: Setup, rules: Betting, rng: Random) -> Outcome:
    hand, cards = play.play(dealt, (), rules), deck.deal(dealt, rng)
    while hand.to_act is not None:
        hand = play.act(hand, bots.choose(hand, cards.holes[hand.to_act], cards.board_so_far(hand), rng))
    for action in cards.showdown(hand):
        hand = hand if outcome(hand) else play.act(hand, action)
    result = outcome(hand)
    assert result is not None
    return result
