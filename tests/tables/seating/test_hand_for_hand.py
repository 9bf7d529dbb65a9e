from datetime import timedelta

import pytest

from tables.dealer.services import seats_mode
from tables.floor.services import busts
from tests.factories import Night
from tournaments.events.services import clock

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    return Night.at_tables({1: 4, 2: 4}, table_size=4)


def call(hand):
    return lambda change: clock.next_hand_for_hand(change, hand - 1)


def reading(night):
    now = night.event.clock.at(night.now)
    return now.stage, now.remaining / timedelta(minutes=1)


def test_the_clock_stands_and_two_minutes_come_off_for_each_hand(night):
    night.wait(minutes=12)
    night.do(call(1))
    night.wait(minutes=9)
    night.refuses(clock.resume, "End hand for hand")
    night.do(call(2))
    night.refuses(call(2), "already done that")
    assert reading(night) == (0, 1)
    night.do(clock.end_hand_for_hand)
    night.wait(minutes=1)
    assert reading(night) == (1, 13)


def test_each_table_plays_one_hand_and_waits(night):
    night.do(call(1))
    night.next_hand(1)
    assert night.refuses(night.tap(1, seats_mode.next_hand, night.table(1).hand_number), "has had its hand").rule
    night.next_hand(2)
    assert night.event.hand_for_hand == 2
    night.next_hand(1)


def test_a_hand_that_a_table_has_played_cannot_be_taken_back(night):
    night.do(call(1))
    called = night.do(call(2))
    night.next_hand(1)
    assert "too late" in night.undo(called).message
    assert night.event.hand_for_hand == 2


def test_busts_at_different_tables_tie_only_on_the_same_hand(night):
    night.bust(night.at(1, 1))
    night.do(call(1))
    night.bust(night.at(1, 2))
    night.bust(night.at(2, 1))
    night.do(call(2))
    night.bust(night.at(2, 2))
    assert night.places() == {"Player 1": 8, "Player 2": 6, "Player 5": 6, "Player 6": 5}


def test_busts_at_one_table_go_by_their_stacks_and_so_are_reported_together(night):
    night.do(call(1))
    short, deep = night.at(1, 1), night.at(1, 2)
    first = night.bust(deep)
    night.refuses(night.tap(1, busts.bust, {short.pk: None}), "report them together")
    night.undo(first)
    night.bust(short, deep, stacks=[100, 900])
    night.bust(night.at(2, 1))
    assert night.places() == {"Player 1": 8, "Player 2": 6, "Player 5": 6}


def test_undoing_an_earlier_bust_keeps_this_hands_tie(night):
    earlier = night.bust(night.at(1, 1))
    night.do(call(1))
    night.bust(night.at(1, 2))
    night.undo(earlier)
    night.bust(night.at(2, 1))
    assert night.places() == {"Player 2": 7, "Player 5": 7}


def test_a_hand_cannot_be_taken_back_once_somebody_is_out_on_it(night):
    assert night.undo(night.do(call(1))).ok
    assert night.event.clock.running
    called = night.do(call(1))
    night.bust(night.at(1, 1))
    assert "Undo this first: Player 1 busted" in night.undo(called).message
