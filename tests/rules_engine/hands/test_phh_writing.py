import tomllib
from random import Random

import pytest
from pokerkit import HandHistory

from rules_engine.errors import Refusal
from rules_engine.games import AnteKind, Game, Limit
from rules_engine.hands.actions import AllIn, Award, Board, Call, Check, Fold, FoldTo, Kill, Raise
from rules_engine.hands.bots import choose
from rules_engine.hands.deck import deal
from rules_engine.hands.outcome import outcome
from rules_engine.hands.phh.fields import VARIANTS
from rules_engine.hands.phh.reading import replay_file
from rules_engine.hands.phh.writing import join_hands, write_hand
from tests.rules_engine.hands.dealing import (
    RULEBOOKS,
    any_hand,
    call_down,
    call_round,
    cards_speak,
    stacks,
    table,
    then,
)

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")

DEEP = 9000
BOARD = Board(("2c", "7d", "9h", "Js", "3d"))


def through_pokerkit(hand):
    *_, state = HandHistory.loads(write_hand(hand))
    assert not state.status
    return state.stacks


def test_every_export_loads_in_pokerkit():
    for seed in range(100):
        hand = any_hand(Random(seed))[-1]
        assert HandHistory.loads(write_hand(hand)).finishing_stacks == list(outcome(hand).stacks.values())


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("players", [2, 6])
def test_pokerkit_plays_deep_hands_to_the_same_stacks(variant, players):
    game, limit = VARIANTS[variant]
    rng = Random(players)
    for _ in range(6):
        # Bets in 12s split evenly, so that the two engines' odd-chip rules do not matter.
        hand = table(*[120_000] * players, game=game, limit=limit, small_blind=120, big_blind=240, smallest_chip=12)
        dealt = deal(hand.setup, rng)
        while hand.to_act:
            hand = then(hand, choose(hand, dealt.holes[hand.to_act], dealt.board_so_far(hand), rng))
        hand = then(hand, *dealt.showdown(hand))
        assert through_pokerkit(hand) == stacks(hand)


@pytest.mark.parametrize(
    "hand",
    [
        then(table(DEEP, DEEP, DEEP, small_blind_seat=None, big_blind_seat=1, ante=200), Raise(2, 600), FoldTo(2)),
        then(table(DEEP, DEEP, ante=200), Raise(2, 600), Fold(1)),
        then(table(DEEP, DEEP, DEEP, DEEP, absent=[1, 3]), Raise(4, 600), Fold(2)),
        then(table(DEEP, DEEP, DEEP, absent=[2]), Fold(3)),
        then(table(DEEP, DEEP, DEEP, penalised=[2], rules=RULEBOOKS["home-game"]), Fold(3)),
        table(DEEP, DEEP, DEEP, absent=[1, 2, 3]),
        then(call_round(table(DEEP, DEEP, DEEP)), Check(1), Kill(1), Raise(2, 200), Fold(3)),
        then(call_down(table(DEEP, DEEP, DEEP, ante=25, ante_kind=AnteKind.PER_PLAYER)), BOARD, Award(0, (2,))),
        then(call_down(table(DEEP, DEEP, DEEP)), BOARD, Award(0, (1, 3))),
        then(table(DEEP, DEEP, 1000), AllIn(3, 1200), Fold(1), Call(2), BOARD, Award(0, (3,))),
        cards_speak(call_down(then(table(DEEP, 3000, 1000), AllIn(3))), "2c7d9hJs3d", s1="4c4d", s2="KcKd", s3="AcAd"),
    ],
    ids=[
        "dead small blind",
        "heads-up",
        "absent players",
        "absent big blind",
        "penalised big blind",
        "everyone absent",
        "dead hand",
        "named winner",
        "named split",
        "counted all-in",
        "cards speak",
    ],
)
def test_pokerkit_follows_a_tablet_hand(hand):
    assert through_pokerkit(hand) == stacks(hand)


def test_unknown_cards_are_question_marks():
    hand = then(call_round(table(DEEP, DEEP)), Raise(1, 200), Fold(2))
    actions = ["d dh p1 ????", "d dh p2 ????", "p2 cc", "p1 cc", "d db ??????", "p1 cbr 200", "p2 f"]
    assert tomllib.loads(write_hand(hand))["actions"] == actions


def test_players_are_listed_from_the_left_of_the_button():
    hand = then(table(1000, 2000, 3000, button_seat=1, small_blind_seat=2, big_blind_seat=3), FoldTo(3))
    fields = tomllib.loads(write_hand(hand, {1: "A", 2: "B", 3: "C"}, table=4))
    assert (fields["seats"], fields["players"], fields["table"]) == ([2, 3, 1], ["B", "C", "A"], 4)
    assert fields["finishing_stacks"] == [1900, 3100, 1000]


def test_any_name_survives():
    names = {1: 'Ada "Ace" O\'Neil\\\n[2]\nvariant = "x"', 2: "Zoë 🂡\x7f\t\x00\x1b\u2028"}
    assert HandHistory.loads(write_hand(then(table(DEEP, DEEP), Fold(2)), names)).players == list(names.values())


def test_a_game_with_no_code_uses_our_own_fields():
    hand = then(table(DEEP, DEEP, game=Game.OMAHA_HI_LO, limit=Limit.NO_LIMIT), AllIn(2), Call(1))
    hand = cards_speak(hand, "3c5d8hKsTd", s1="As2s9d9h", s2="AcKdKc4d")
    text = join_hands([write_hand(hand)] * 2)
    assert tomllib.loads(text)["2"].items() >= {"_game": "omaha_hi_lo", "_limit": "no_limit"}.items()
    assert [hand.answer for hand in replay_file(text.encode(), RULEBOOKS.get)] == [{"stacks": [DEEP, DEEP]}] * 2


def test_an_unfinished_hand_is_not_exported():
    with pytest.raises(Refusal):
        write_hand(call_down(table(DEEP, DEEP)))


@pytest.mark.parametrize(
    "actions",
    [
        [Raise(3, 600), Fold(4), FoldTo(3)],
        [Call(3), Check(4), Fold(5), Fold(1), Raise(2, 800), Fold(3), Fold(4)],
        [Fold(3), Raise(4, 600), FoldTo(4)],
        [Kill(4), Raise(3, 600), FoldTo(3)],
    ],
    ids=["folds", "checks", "raises", "dead hand"],
)
def test_a_post_is_written_within_the_specification_and_comes_to_the_same_stacks(actions):
    hand = then(table(*[DEEP] * 5, posts=[4]), *actions)
    text = write_hand(hand)
    assert tomllib.loads(text)["blinds_or_straddles"] == [100, 200, 0, 0, 0]
    assert [one.answer for one in replay_file(text.encode(), RULEBOOKS.get)] == [{"stacks": stacks(hand)}]
    assert through_pokerkit(hand) == stacks(hand)


def test_a_named_winner_is_read_back_where_all_ins_may_not_muck():
    hand = then(table(DEEP, DEEP, rules=RULEBOOKS["pub-league"]), AllIn(2), Call(1), Award(0, (1,)))
    assert [one.answer for one in replay_file(write_hand(hand).encode(), RULEBOOKS.get)] == [{"stacks": [2 * DEEP, 0]}]
