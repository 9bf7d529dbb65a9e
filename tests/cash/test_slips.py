"""Slips at a cash table, and their remedies."""

import pytest

from rules_engine.room.seating import Spot
from tables.cash.services import buy_ins, games, hand_start, sitting
from tests.cash.game import CashGame
from tests.web import Visitor
from tournaments.models import Action

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("has_left", [False, True])
def test_a_wrong_count_at_a_change_of_table_is_corrected(has_left):
    game = CashGame.playing(3, tracked=False, now=None)
    game.do(lambda change: games.open_table(change, 2))
    game.do(game.at_seat(3, sitting.move, Spot(2, 1), 20))
    if has_left:
        game.do(game.at_seat(1, buy_ins.cash_out, 200, table=2), overrule=True, reason="Counted twice")
    floor, move = Visitor(game.director), game.logged(Action.SEAT_CHANGED)[0].pk
    for amount in (150, 200):
        floor.do("cash-correct", game.code, move=move, amount=amount, reason="Mistyped")
    assert [one.chips for one in floor.page("cash-report", game.venue.code).context["moves"]] == [200]
    assert [row.left for row in game.report().tables] == [40_000, 0 if has_left else 20_000]
    assert has_left or game.at(2, 1).chips == 200


def test_undo_after_a_cash_out_does_not_take_back_the_hand_before_it():
    game = CashGame.playing(3, tracked=False)
    game.dealer.night.do(game.dealer.dealing())
    game.do(game.at_seat(3, buy_ins.cash_out, 200))
    game.refuses(game.tap(1, hand_start.take_back, game.table(1).hand_number), "only until somebody")


def test_a_collection_that_looks_like_a_typo_is_asked_about_and_logged():
    game = CashGame()
    book = game.event.rulebook
    rows = (*book.cash.collection[:2], book.cash.collection[2].model_copy(update={"amount": 400}))
    edited = book.model_copy(update={"cash": book.cash.model_copy(update={"collection": rows})})
    game.refuses(lambda change: games.edit_rules(change, edited), "more than half the least buy-in", sure=False)
    game.do(lambda change: games.edit_rules(change, edited))
    assert game.logged(Action.EVENT_EDITED)[0].data["what"] == "the collection, from $2, $3, $4 to $2, $3, $400"


def test_closing_a_table_asks_before_it_takes_back_a_call():
    game = CashGame()
    game.add()
    game.refuses(lambda change: games.close_table(change, 1), "has been called", sure=False)
    game.do(games.end_game, sure=False)


def test_a_page_is_asked_before_a_place_on_the_list_is_lost():
    game = CashGame(table=None, now=None)
    first, second = game.add(), game.add()
    desk = Visitor(game.director, can_confirm=True)
    assert "loses their place" in desk.refused("cash-remove", game.code, entry=first.pk)
    desk.do("cash-remove", game.code, entry=first.pk, sure=1)
    Visitor(game.director).do("cash-remove", game.code, entry=second.pk)
