"""The floor corrects a collection that was recorded wrongly, or not at all."""

import pytest

from tables.cash.services import buy_ins, games, hand_start
from tables.floor.services import stacks
from tests.api.program import token_for
from tests.cash.game import CashGame
from tests.factories import StaffFactory
from tests.web import Visitor
from tournaments.models import Role

pytestmark = pytest.mark.django_db


def opened(game):
    """The sheet's form, as it would be sent untouched."""
    sheet = Visitor(game.director).page("cash-collection", game.code, table=1).context
    rows = [(dealer.pk, taken.hands, taken.chips) for dealer, taken in sheet["recorded"]]
    form = {"table": 1, "day": sheet["day"], "seen": sheet["seen"], "reason": "From the drop box"}
    return form | dict(zip(("dealer", "hands", "amount"), map(list, zip(*rows, strict=True)), strict=True))


def correct(game, form=None, **typed):
    return Visitor(game.director).tap("cash-collection", game.code, **(form or opened(game)) | typed)


def after_hands(count):
    game = CashGame.playing(2, tracked=False, now=None)
    for _ in range(count):
        game.do(game.dealer.dealing())
    return game


def test_too_much_is_given_back_so_that_the_last_player_can_cash_out():
    game = after_hands(3)
    game.do(game.at_seat(1, buy_ins.cash_out, 198))
    game.refuses(game.at_seat(2, buy_ins.cash_out, 200), "should hold only $196")
    assert correct(game, hands=[1], amount=[2])["message"] == "Table 1's collection for that day is now $2."
    game.do(game.at_seat(2, buy_ins.cash_out, 200), sure=False, can_confirm=True)
    report = game.report()
    assert (report.total.hands, report.total.collection, report.out) == (1, 200, [])


def test_a_missing_collection_goes_to_its_dealer_even_after_the_game_has_ended():
    game = after_hands(1)
    dana = StaffFactory(venue=game.venue, name="Dana Sample", role=Role.DEALER)
    game.do(game.at_seat(1, buy_ins.cash_out, 190))
    game.do(game.at_seat(2, buy_ins.cash_out, 200))
    game.do(games.end_game)
    assert game.report().out[0].out_by == 800
    assert correct(game, dealer=[game.director.pk, dana.pk], hands=[1, 4], amount=[2, 8])["ok"]
    report, floor = game.report(), Visitor(game.director)
    assert [(row.figures.hands, row.figures.collection, row.difference) for row in report.tables] == [(5, 1_000, 0)]
    assert [(who, row.hands, row.collection) for who, row in report.dealers] == [
        (dana, 4, 800),
        (game.director, 1, 200),
    ]
    assert "Table 1, Dana Sample: “From the drop box”" in floor.page("cash-report", game.venue.code).content.decode()
    logged = floor.page("log", game.code).content.decode()
    assert "collection under Dana Sample was corrected from $0 to $8: “From the drop box”" in logged


def test_a_tracked_table_agrees_once_the_stack_that_paid_is_counted():
    game = CashGame.playing(2, now=None)
    assert "count any that paid" in correct(game, hands=[1], amount=[2])["message"]
    game.do(game.tap(1, stacks.count, {game.at(1, 1).pk: 198}), sure=False, can_confirm=True)
    assert game.report().out == []


def test_a_hand_dealt_while_the_sheet_was_open_is_not_lost():
    game = after_hands(1)
    form = opened(game)
    game.do(game.dealer.dealing())
    assert "has changed since" in correct(game, form, amount=[3])["message"]
    assert game.report().total.collection == 400


def test_a_hand_is_not_given_back_both_by_a_correction_and_by_undo():
    game = after_hands(1)
    assert correct(game, hands=[0], amount=[0])["ok"]
    game.refuses(game.tap(1, hand_start.take_back, game.table(1).hand_number), "corrected the collection since")
    game.do(game.dealer.dealing())
    game.do(game.tap(1, hand_start.take_back, game.table(1).hand_number))
    assert game.report().total.collection == 0


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({}, "already recorded"),
        ({"amount": [4], "reason": ""}, "Give a reason"),
        ({"amount": [500]}, "should hold only $398"),
        ({"amount": ["-2"]}, "whole number"),
        ({"amount": [4], "dealer": [""]}, "Choose the dealer"),
        ({"amount": [4], "dealer": [999_999]}, "this venue's dealers"),
        ({"amount": [4], "day": "2001-01-01", "seen": ""}, "not played on that day"),
        ({"amount": [4], "day": "2199-01-01", "seen": ""}, "not played on that day"),
        ({"amount": [4], "table": 7}, "no such table"),
    ],
)
def test_a_correction_that_cannot_be_right_changes_nothing(typed, words):
    game = after_hands(1)
    before = game.state()
    assert words in correct(game, **typed)["message"]
    assert game.state() == before


def test_a_programs_token_is_no_dealer():
    game = after_hands(1)
    token_for(game.venue)
    program = game.venue.staff.get(token__isnull=False)
    assert "this venue's dealers" in correct(game, amount=[4], dealer=[program.pk])["message"]
