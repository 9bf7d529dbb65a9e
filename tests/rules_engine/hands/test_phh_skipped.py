"""A hand that skipped to its result is exported as a partial history."""

import json
import tomllib
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command
from hypothesis import given, settings
from hypothesis import strategies as st
from pokerkit import HandHistory

from rules_engine.games import Game
from rules_engine.hands.actions import Board, Lost
from rules_engine.hands.outcome import outcome
from rules_engine.hands.phh.reading import replay_file, replay_hand
from rules_engine.hands.phh.writing import join_hands, write_hand
from tests.rules_engine.hands.dealing import RULEBOOKS, stacks, table
from tests.rules_engine.hands.reporting import (
    STREET,
    any_reported_hand,
    bets,
    bots_hand,
    calls,
    loss_reports,
    pot_winners,
    result_reports,
    side_pot,
    told,
    wins,
)

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")

seeds = st.integers(0, 2**32)
quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)
ON_THE_FLOP = told(table(9000, 9000, 9000), bets(3, 600), calls(2), STREET, Board(("2c", "7d", "9h")))
SKIPPED = told(ON_THE_FLOP, bets(2, 500), Lost(2, 4000), wins(3))


def assert_replays(hand):
    [replayed] = replay_file(write_hand(hand).encode(), RULEBOOKS.get)
    assert replayed.answer == {"stacks": list(outcome(hand).stacks.values())}


def test_the_actions_stop_where_the_dealer_did():
    fields = tomllib.loads(write_hand(SKIPPED))
    last = "# The rest of the betting was not entered"
    assert fields["actions"][3:] == ["p3 cbr 600", "p1 f", "p2 cc", "d db 2c7d9h", "p2 cbr 500", last]
    assert (fields["_losses"], fields["_won_by"]) == ([[2, 4000]], [3])
    assert fields["finishing_stacks"] == [8900, 5000, 13_100]


def test_pokerkit_plays_it_as_a_hand_that_is_not_over():
    *_, state = HandHistory.loads(write_hand(SKIPPED))
    assert (state.status, state.actor_index, state.stacks) == (True, 2, [8900, 7900, 8400])


def test_the_replay_command_gives_the_same_stacks(tmp_path):
    quartered = told(table(9000, 9000, game=Game.OMAHA_HI_LO), Lost(2, 4000), wins(1, low=(1, 2)))
    with_side_pot = told(table(1000, 9000, 5000), Lost(3), side_pot(2), wins(1))
    path, out = tmp_path / "hands.phhs", StringIO()
    path.write_text(join_hands(map(write_hand, [SKIPPED, quartered, with_side_pot])))
    call_command("replay", "--json", str(path), stdout=out)
    found = [json.loads(line)["stacks"] for line in out.getvalue().splitlines()]
    assert found == [[8900, 5000, 13_100], [11_000, 7000], [3000, 12_000, 0]]


def test_a_post_that_is_lost_is_not_written_as_an_ante():
    hand = told(table(*[9000] * 5, posts=[4]), Lost(4, 3000), wins(5))
    assert tomllib.loads(write_hand(hand))["antes"] == [0] * 5
    assert_replays(hand)


def test_a_hand_that_was_checked_down_is_written_in_full():
    hand = told(ON_THE_FLOP, STREET, Board(("2c", "7d", "9h", "Js")), STREET, Board(("2c", "7d", "9h", "Js", "3d")))
    hand = told(hand, wins(3))
    assert not {"_losses", "_won_by"} & tomllib.loads(write_hand(hand)).keys()
    *_, state = HandHistory.loads(write_hand(hand))
    assert (state.status, state.stacks) == (False, stacks(hand))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"_losses": [[2]]}, "_losses must list pairs of a player and a total"),
        ({"_losses": 5}, "_losses must be a list"),
        ({"_won_by": []}, "_losses needs _won_by"),
        ({"_won_by": [1]}, "p1 has folded"),
        ({"_won_by": [7]}, "p7 is not in this hand"),
        ({"_losses": [[7, 100]]}, "p7 is not in this hand"),
        ({"_losses": [[2, 100]]}, "p2 cannot have lost only 100"),
        ({"_losses": [[2, 9001]]}, "p2 cannot have lost 9,001"),
    ],
)
def test_a_result_that_cannot_be_is_an_error(changes, words):
    assert words in replay_hand(tomllib.loads(write_hand(SKIPPED)) | changes, RULEBOOKS.get)["error"]


@quick
@given(seeds)
def test_a_skip_from_any_point_replays_to_the_same_stacks(seed):
    rng = Random(seed)
    *earlier, played = bots_hand(rng)
    if earlier and all(played.seat(high[0]).live for high, _ in pot_winners(played)):
        hand = rng.choice(earlier)
        assert_replays(told(hand, *loss_reports(hand, played), *result_reports(played, rng)))


@quick
@given(seeds)
def test_whatever_was_reported_replays_to_the_same_stacks(seed):
    if outcome(hand := any_reported_hand(Random(seed))[-1]):
        assert_replays(hand)
