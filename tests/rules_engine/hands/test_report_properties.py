"""What holds however a dealer reports a hand."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.hands.hand import Phase
from rules_engine.hands.history import history
from rules_engine.hands.outcome import outcome
from rules_engine.hands.pots import pots, uncalled
from tests.rules_engine.hands.reporting import (
    ALL_FOLD,
    any_reported_hand,
    betting_reports,
    bots_hand,
    loss_reports,
    pot_winners,
    result_reports,
    told,
)

seeds = st.integers(0, 2**32)
quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def ending(hand):
    result = outcome(hand)
    return result and (result.stacks, result.knockouts)


@quick
@given(seeds)
def test_the_fewest_reports_end_as_the_hand_did(seed):
    rng = Random(seed)
    states = bots_hand(rng)
    played = states[-1]
    hand = told(states[0], *betting_reports(played))
    if outcome(hand) is None:
        hand = told(hand, *([ALL_FOLD] if played.phase is Phase.UNCONTESTED else result_reports(played, rng)))
    assert ending(hand) == ending(played)
    assert not hand.skipped


@quick
@given(seeds)
def test_skipping_to_the_result_from_any_point_ends_as_the_hand_did(seed):
    rng = Random(seed)
    *earlier, played = bots_hand(rng)
    # Absent players' blinds can make a side pot that no live hand is in, and a dealer cannot name its winner.
    if any(not played.seat(high[0]).live for high, _ in pot_winners(played)):
        return
    for hand in earlier:
        assert ending(told(hand, *loss_reports(hand, played), *result_reports(played, rng))) == ending(played)


@quick
@given(seeds)
def test_any_report_is_refused_or_conserves_chips(seed):
    states = any_reported_hand(Random(seed))
    for hand in states:
        chips = sum(player.stack for player in hand.setup.players) + sum(hand.differences.values())
        behind = [seat.stack for seat in hand.seats]
        assert min(behind) >= 0
        assert sum(behind) + sum(pot.amount for pot in pots(hand)) + sum(uncalled(hand).values()) == chips
        if result := outcome(hand):
            assert sum(result.stacks.values()) + sum(result.forfeited.values()) == chips
    steps = history(states[-1])
    assert steps[-1].hand == states[-1]
    assert all(step.words for step in steps)
