"""Changing a cash setting changes the outcome."""

import pytest
from pydantic import ValidationError

from rules_engine.cash.stakes import Stake
from rules_engine.games import Game, Limit
from rules_engine.rules.sections.cash import Cash
from tables.cash.selectors import cash_report
from tables.cash.services import sitting
from tests.cash.game import CashGame
from tests.factories import house


def buys_in_for(amount):
    def scene(rules):
        game = CashGame(rules=rules)
        return game.attempt(game.buying_in(game.add(), 1, amount)).ok

    return scene


def a_newcomer_offers_to_post(rules):
    game = CashGame.playing(4, rules=rules)
    game.dealer.deal()
    game.dealer.fold_round()
    game.sit(5)
    game.attempt(game.at_seat(5, sitting.choose_to_post, posts=True))
    setup = game.dealer.deal()
    return len(setup.players), setup.posting


def the_list_stands(rules):
    try:
        return bool(house("card-room", rules))
    except ValidationError:
        return False


def a_hand_is_dealt(rules):
    game = CashGame.playing(2, rules=rules)
    game.dealer.deal()
    return game.dealer.stacks


def is_listed(rules):
    return Stake(Game.OMAHA, Limit.POT_LIMIT, 1, 2) in house("card-room", rules).rulebook.cash.listed()


def the_day(rules):
    game = CashGame(rules=rules)
    return cash_report.gaming_day(game.event, game.now)


SCENES = [
    ("games", [{"limit": "pot_limit", "games": ["omaha"], "stakes": [[1, 2]]}], is_listed),
    ("collection", [{"players": 2, "amount": 5}], a_hand_is_dealt),
    ("seats", 6, lambda rules: CashGame(rules=rules).table(1).size),
    ("least_buy_in", 50, buys_in_for(40)),
    ("most_buy_in", 100, buys_in_for(400)),
    ("posting", "wait", a_newcomer_offers_to_post),
    ("posting", "free", a_newcomer_offers_to_post),
    ("least_fixed_bet", 4, the_list_stands),
    ("most_fixed_bet", 20, the_list_stands),
    ("least_spread_bet", 2, the_list_stands),
    ("most_spread_bet", 20, the_list_stands),
    ("day_starts", 20, the_day),
]


@pytest.mark.django_db
@pytest.mark.parametrize(("name", "value", "scene"), SCENES, ids=[name for name, _, _ in SCENES])
def test_changing_a_setting_changes_the_outcome(name, value, scene):
    assert scene({}) != scene({f"cash.{name}": value})


def test_every_setting_has_such_a_test_and_a_sentence():
    assert {name for name, _, _ in SCENES} == set(Cash.model_fields)
    assert all(sentence.endswith(".") and "{" not in sentence for sentence in Cash().sentences())
