"""A cash table's seats bring their sheets with them."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.cash.game import CashGame
from tests.web import Visitor

pytestmark = pytest.mark.django_db


def tablet(game):
    return Visitor(game.director).page("dealer", game.table(1).table_id).text


@pytest.mark.parametrize(("tracked", "in_a_hand"), [(False, False), (True, False), (True, True)])
def test_every_seat_has_its_sheet(tracked, in_a_hand):
    game = CashGame.playing(3, now=None, size=5, tracked=tracked)
    if in_a_hand:
        game.dealer.deal()
    page = tablet(game)
    assert re.findall(r'<template id="seat-(\d)"', page) == list("12345")
    assert [page.count(words) for words in (">Top up</button>", ">Sit out<", ": a walk-up</h2>")] == [6, 3, 2]


def test_a_seat_that_somebody_was_called_to_takes_no_walk_up():
    game = CashGame.playing(2, now=None, size=3)
    game.add("Bruno Tarn")
    page = tablet(game)
    assert "Who takes it" in page and "data-letter" not in page


def test_more_players_take_no_more_queries():
    def queries(players):
        game = CashGame.playing(players, now=None, size=9)
        director, table = Visitor(game.director), game.table(1).table_id
        with CaptureQueriesContext(connection) as made:
            director.page("dealer", table)
        return len(made)

    assert queries(8) == queries(3)


@pytest.mark.parametrize(("size", "words"), [(3, "Seat 3 here"), (2, "No seat is open in this game.")])
def test_a_move_offers_the_open_seats(size, words):
    game = CashGame.playing(2, now=None, size=size)
    assert words in Visitor(game.director).page("cash-move-sheet", game.table(1).pk, 1).text
