"""Leaving out, reopening and undoing touch only the hand that they are about."""

import pytest

from tables.dealer.services import seats_mode
from tables.facts.screens.problems import problems
from tests.cash.game import CashGame
from tests.tables.facts.rooms import collections, hands, tracked
from tests.tablet import Tablet

pytestmark = pytest.mark.django_db


def test_a_hand_left_out_from_its_first_tap_still_moves_the_button():
    night, tablet = tracked()
    wrong, *_ = tablet.cut_off().says("15+4 5 /4   /   /")
    tablet.come_back()
    tablet.tell("drop-hand", of=wrong)
    assert night.table(1).positions.button == 3


def test_a_cash_hand_that_is_left_out_still_pays_its_collection():
    game = CashGame.playing(6)
    tablet = Tablet(game)
    wrong, *_ = tablet.says("3+4 5 /4")
    tablet.tell("drop-hand", of=wrong)
    assert collections(game) == 1


def test_leaving_out_a_hand_from_before_a_change_of_mode_spares_the_live_one():
    night, tablet = tracked()
    _, wrong = tablet.says("150+4 175+5")
    tablet.tell("mode", mode="seats")
    tablet.tell("mode", mode="action")
    tablet.says("/   3000+6 1")
    tablet.tell("drop-hand", of=wrong)
    assert [h.status for h in hands(night)] == ["dropped", "settled", "live"]


def test_leaving_out_the_next_hand_spares_one_that_lacks_a_winner():
    night, tablet = tracked({4: 1_000})
    keys = tablet.says("*4 3000+5 6 /4   150+5 6 /6")
    tablet.tell("drop-hand", of=keys[4])
    assert ([hand.status for hand in hands(night)], len(tablet.listed)) == (["live"], 3)


def test_the_tap_before_is_not_reopened_across_a_bust():
    night, tablet = tracked()
    tablet.says("150+4 /")
    tablet.tell("bust", entry=tablet.sitters[6], sure=1)
    [wrong] = tablet.says("15+5")
    tablet.tell("reopen", of=wrong)
    tablet.tell("retry", of=tablet.listed[0].key)
    assert len(hands(night)) == 1


def test_a_tap_from_before_a_change_of_mode_cannot_begin_a_hand():
    night, tablet = tracked()
    tablet.says("150+4 175+5 6 /6")
    tablet.tell("mode", mode="seats")
    tablet.tell("mode", mode="action")
    tablet.says("/")
    first = problems(tablet.listed).first
    tablet.tell("retry", of=first.key)
    assert len(hands(night)) == 2


def test_undo_takes_back_a_hand_that_settled_at_its_deal():
    night, tablet = tracked(seating={1: 3})
    for seat in (1, 2):
        night.do(night.tap(1, seats_mode.set_presence, night.at(1, seat).pk, here=False))
    tablet.says("/ -")
    assert hands(night) == []


def test_facts_keep_their_order_when_the_servers_clock_goes_back():
    night, tablet = tracked({4: 1_000})
    tablet.says("> -  150+4 /")
    night.set_button(1, 1)
    night.wait(minutes=-60)
    tablet.says("*4 3000+5 6 > 500+5 /4 //5")
    assert len(hands(night)) == 2
