"""Leaving out, reopening and undoing touch only the hand that they are about."""

import pytest

from rules_engine.hands.actions import Award
from tables.dealer.services import seats_mode
from tables.facts.screens.problems import problems
from tests.cash.game import CashGame
from tests.dealer import Dealer
from tests.tables.facts.rooms import collections, gains, hands, listed, move, tracked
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


@pytest.mark.parametrize("lines", ["300+4 / /4", "4 *5 4 /4 /5"])
def test_won_by_that_only_repeats_the_result_deals_no_other_hand(lines):
    night, tablet = tracked({4: 2_000})
    tablet.says(lines)
    assert (len(hands(night)), listed(tablet)) == (1, [])


def test_won_by_after_the_cards_deals_no_other_hand_unless_time_has_passed():
    night, tablet = tracked()
    tablet.says("*4 5 >")
    Dealer(night).enter(Award(0, (4, 5)))
    tablet.says("/4")
    assert len(hands(night)) == 1
    night.wait(seconds=20)
    tablet.says("/4")
    assert len(hands(night)) == 2


def test_the_same_player_can_win_two_hands_running_by_their_results():
    night, tablet = tracked()
    tablet.says("/6 /6")
    assert gains(night)[6] == 150


@pytest.mark.parametrize(
    ("lines", "statuses"),
    [("*4 5 /5   150+6 / .4", ["settled"] * 2), ("*4 3000+5 6 /4   150+5 //6", ["settled", "live"])],
)
def test_doing_what_a_refusal_asks_for_lets_the_refused_tap_through(lines, statuses):
    night, tablet = tracked({4: 1_000})
    tablet.says(lines)
    assert (listed(tablet), [hand.status for hand in hands(night)]) == ([], statuses)


def test_a_bust_from_a_later_hand_does_not_jump_ahead():
    night, tablet = tracked({4: 1_000})
    tablet.says("15+5 /   *4 5 /5 .4")
    assert (len(tablet.listed), night.places()) == (6, {})


def test_an_arrival_whose_seat_is_tapped_is_there_and_is_counted_first():
    night, tablet = tracked(seating={1: 5, 2: 6})
    move(night, ((2, 6), (1, 6)))
    tablet.says("150+6 /")
    assert tablet.listed[0].message == "Count Player 11's chips first."
    tablet.tell("count", entry=night.at(1, 6).pk, chips=9_000)
    assert (listed(tablet), Dealer(night).stacks[6]) == ([], 9_075)


def test_a_tracked_arrival_is_marked_as_here_by_their_first_bet():
    night, tablet = tracked(seating={1: 5, 2: 6})
    Dealer(night, 2).track()
    move(night, ((2, 6), (1, 6)))
    tablet.says("150+6 /")
    assert (listed(tablet), gains(night)[6]) == ([], 75)
