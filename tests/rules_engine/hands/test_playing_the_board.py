import pytest

from rules_engine.games import Game
from rules_engine.hands.actions import AllIn, Award, Call, Kill, Muck, Show
from rules_engine.hands.playing_the_board import rule_on, winning_with_the_board
from rules_engine.hands.rules import Betting
from tests.rules_engine.hands.dealing import RULEBOOKS, STANDARD, call_down, cards_speak, stacks, table, then

DECLARE = Betting(declare_playing_the_board=True)
STRAIGHT = "5c6d7h8s9c"
BLANKS = {"s1": "2c2d", "s2": "2h3d", "s3": "KdQd"}


def showdown(rules=DECLARE, **changes):
    return call_down(table(1_000, 1_000, 1_000, rules=rules, **changes))


def with_a_side_pot(rules=DECLARE):
    """Seat 3 is all-in for 100, and the others have put in 200."""
    return call_down(then(table(1_000, 1_000, 100, rules=rules), AllIn(3), Call(1)))


def test_only_the_house_whose_sheet_says_so_requires_it():
    assert [name for name, rules in RULEBOOKS.items() if rules.declare_playing_the_board] == ["card-room"]
    assert winning_with_the_board(cards_speak(showdown(STANDARD), STRAIGHT, **BLANKS)) == []


@pytest.mark.parametrize(
    ("board", "third", "asked"),
    [
        (STRAIGHT, "KdQd", [1, 2, 3]),
        (STRAIGHT, "9dQd", [1, 2]),  # the nine plays in place of the board's
        (STRAIGHT, "TdQd", []),  # a better hand, so the board wins nothing
        ("AcAdAhAs9c", "8d7d", [1, 2, 3]),
        ("AcAdAhAs9c", "Td7d", []),
    ],
)
def test_who_wins_by_playing_the_board(board, third, asked):
    assert winning_with_the_board(cards_speak(showdown(), board, **BLANKS | {"s3": third})) == asked


def test_nobody_plays_the_board_in_omaha():
    holes = {"s1": "2c2dKcKh", "s2": "2h2sKdKs", "s3": "3c3dQcQd"}
    assert winning_with_the_board(cards_speak(showdown(game=Game.OMAHA), STRAIGHT, **holes)) == []


def test_winners_who_were_named_are_not_asked_about():
    hand = cards_speak(then(showdown(), Award(0, (1, 2))), STRAIGHT, **BLANKS)
    assert winning_with_the_board(hand) == []


@pytest.mark.parametrize(
    ("answers", "to_ask", "left"),
    [
        ([], 1, [1_000, 1_000, 1_000]),
        ([False], 2, [800, 1_100, 1_100]),
        ([True, True, True], None, [1_000, 1_000, 1_000]),
        ([True, False, True], None, [1_100, 800, 1_100]),
        ([True, False, False], None, [1_400, 800, 800]),
        ([False, False], None, [800, 800, 1_400]),
        ([False, False, False], None, [800, 800, 1_400]),
    ],
)
def test_those_who_did_not_declare_give_up_the_pot_to_the_last_hand_left(answers, to_ask, left):
    before = showdown()
    after = cards_speak(before, STRAIGHT, **BLANKS)
    ruled = rule_on(before, after, answers)
    assert (ruled.to_ask, stacks(then(after, *ruled.actions))) == (to_ask, left)
    assert "say so before you let go" in ruled.rule


@pytest.mark.parametrize(("must_show", "action"), [(False, Muck(1)), (True, Kill(1))])
def test_a_side_pot_is_given_up_even_where_no_hand_may_be_mucked(must_show, action):
    before = with_a_side_pot(Betting(declare_playing_the_board=True, all_ins_must_show=must_show))
    after = cards_speak(before, STRAIGHT, **BLANKS | {"s3": "TdQd"})
    ruled = rule_on(before, after, [False])
    assert (ruled.actions, ruled.to_ask) == ((action,), None)
    assert stacks(then(after, action)) == [800, 1_000, 300]


def test_a_player_is_asked_about_once_when_the_cards_come_in_two_goes():
    before = with_a_side_pot()
    side = cards_speak(before, STRAIGHT, s1="2c2d", s2="2h3d")
    assert rule_on(before, side, []).to_ask == 1
    assert rule_on(side, then(side, Show(3, ("Kd", "Qd"))), []).to_ask == 3
