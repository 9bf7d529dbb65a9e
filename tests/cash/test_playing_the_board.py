"""The dealer's question, when the cards that are entered have somebody playing the board."""

import re

import pytest

from rules_engine.hands.options import options
from tables.models import Hand
from tests.cash.game import CashGame
from tests.web import Visitor

pytestmark = pytest.mark.django_db

CARDS = {
    "board": ["5c", "6d", "7h", "8s", "9c"],
    "cards_1": ["9d", "Qd"],
    "cards_2": ["2c", "2d"],
    "cards_3": ["2h", "3d"],
}
SPLIT = {1: 198, 2: 200, 3: 200}


def at_showdown(**rules):
    game = CashGame.playing(3, now=None, rules=rules)
    game.dealer.deal()
    while offer := options(game.dealer.hand.played()):
        game.dealer.enter(offer.check_or_call)
    return game


def sender(game, *, can_confirm=True):
    page, hand = Visitor(game.director, can_confirm=can_confirm), game.dealer.hand
    form = {"hand": hand.pk, "seen": hand.version, "do": "cards", **CARDS}
    return lambda **more: page.tap("enter", hand.table_id, **form | more)


def test_each_player_is_asked_about_before_any_chips_move():
    game = at_showdown()
    send, before = sender(game), game.state()
    first, second = send(), send(declared=[0])
    assert first["message"] == "Seat 2, Player 2, is playing the board. Did they say so?"
    assert "Seat 3, Player 3" in second["message"]
    assert re.findall('type="hidden" name="declared" value="(.)"', second["sheet"]) == ["0"]
    assert game.state() == before
    done = send(declared=[0, 1], key="k" * 16)
    assert "Seat 2 did not declare" in done["message"]
    assert "say so before you let go" in first["rule"] == done["rule"]
    assert game.dealer.stacks == {1: 199, 2: 198, 3: 201}
    assert send(declared=[0, 1], key="k" * 16) == done
    assert "say so before you let go" in Visitor(game.director).page("hand", game.code, game.dealer.hand.pk).text


def test_undo_takes_back_the_answers_with_the_cards():
    game = at_showdown()
    assert sender(game)(declared=[0, 0])["ok"]
    game.dealer.undo()
    assert sender(game)(declared=[1, 1])["ok"]
    assert game.dealer.stacks == SPLIT


def test_a_program_is_not_asked():
    game = at_showdown()
    answer = sender(game, can_confirm=False)()
    assert (answer["ok"], answer["message"], answer["rule"], game.dealer.stacks) == (True, "", "", SPLIT)


def test_a_house_without_the_rule_is_not_asked():
    game = at_showdown(**{"betting.declare_playing_the_board": False})
    assert sender(game)()["ok"]
    assert game.dealer.stacks == SPLIT


def test_a_hand_that_was_stored_without_the_setting_is_not_asked_about():
    game = at_showdown()
    rules = game.dealer.hand.rules_data
    del rules["declare_playing_the_board"]
    Hand.objects.update(rules_data=rules)
    assert sender(game)()["ok"]


@pytest.mark.parametrize(
    ("wrong", "says"), [({"declared": "perhaps"}, "playing the board"), ({"cards_1": ["5c", "Qd"]}, "two places")]
)
def test_a_wrong_form_is_refused_with_no_question(wrong, says):
    answer = sender(at_showdown())(**wrong)
    assert (answer["ok"], "sheet" in answer) == (False, False)
    assert says in answer["message"]
