import pytest

from tables.floor.services import busts, comebacks
from tests.factories import Night

pytestmark = pytest.mark.django_db


def test_a_bust_frees_the_seat_and_is_recorded_once():
    night = Night.at_tables({1: 3})
    out = night.at(1, 2)
    night.bust(out)
    assert (night.places(), night.counts()) == ({"Player 2": 3}, {1: 2})
    night.refuses(night.tap(1, busts.bust, {out.pk: None}), "Player 2 is already out")


def test_on_one_hand_the_larger_stack_places_higher_and_equal_stacks_tie():
    night = Night.at_tables({1: 5})
    night.bust(*night.seated()[:3], stacks=[900, 300, 900])
    assert night.places() == {"Player 1": 3, "Player 3": 3, "Player 2": 5}


def test_an_impossible_bust_is_refused():
    night = Night.at_tables({1: 2, 2: 3})
    a, b, c, d, _ = (entry.pk for entry in night.seated())
    night.refuses(night.tap(1, busts.bust, {}), "Choose who is out")
    night.refuses(night.tap(1, busts.bust, {a: 1, b: 2}), "Somebody must have won")
    night.refuses(night.tap(1, busts.bust, {c: None}), "no longer at this table")
    assert night.refuses(night.tap(2, busts.bust, {c: 1, d: None}), "Enter the stack that Player 4 had").rule


def test_nobody_is_out_before_the_start():
    night = Night.at_tables({1: 2}, start=False)
    night.refuses(night.tap(1, busts.bust, {night.at(1, 1).pk: None}), "has not started")


def test_a_player_is_put_back_in_play_with_a_reason():
    night = Night.at_tables({1: 3})
    out = night.at(1, 1)
    night.refuses(night.on(out, comebacks.reinstate, 700), "is not out", reason="Wrong seat")
    night.bust(out)
    night.refuses(night.on(out, comebacks.reinstate, 700), "Give a reason")
    night.do(night.on(out, comebacks.reinstate, 700), reason="Wrong seat")
    assert (night.places(), night.at(*night.spot(out)).chips) == ({}, 700)
