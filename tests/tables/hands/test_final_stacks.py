"""The last step of a past hand."""

import re

import pytest

from rules_engine.hands.actions import Count, Misdeal, Raise
from tables.hands.services import modes, take_back
from tests.dealer import Dealer
from tests.factories import Night
from tests.web import Visitor

pytestmark = pytest.mark.django_db


@pytest.fixture
def dealer():
    """Seats 2 and 3 have posted 25 and 50, and seat 4 is to act."""
    dealer = Dealer(Night.at_tables({1: 4}, now=None, rules={"betting.pot_forfeit": True})).track()
    dealer.deal()
    return dealer


def page(dealer, hand, **query):
    return Visitor(dealer.night.director).page("hand", dealer.night.code, hand.pk, **query).text


def figures(text):
    """By seat, the two figures in its row."""
    rows = re.findall(r'<td>\s*(\d+) .*?"number">(.*?)</td>.*?"number">(.*?)</td>', text, re.DOTALL)
    return {int(seat): (first, second) for seat, first, second in rows}


def test_the_last_step_follows_the_award_and_the_one_before_it_does_not(dealer):
    dealer.all_in(4, 1)
    hand = dealer.hand
    assert figures(page(dealer, hand)) == {
        1: ("-10,000", "0"),
        2: ("-25", "9,975"),
        3: ("-50", "9,950"),
        4: ("+10,075", "20,075"),
    }
    assert figures(page(dealer, hand, step=len(hand.taps) + 1))[4][1] == "0"
    assert figures(page(dealer, hand, step=999))[4][1] == "20,075"


def test_the_stacks_are_those_that_were_stored(dealer):
    dealer.fold_round()
    hand = dealer.hand
    hand.outcome_data["stacks"] |= {"2": 10_050, "3": 9_950}
    hand.save()
    assert figures(page(dealer, hand))[2] == ("+50", "10,050")


def test_a_count_is_not_a_win_and_an_uncalled_bet_is_not_a_loss(dealer):
    dealer.enter(Count(4, 12_000), Raise(4, 500))
    dealer.fold_round()
    assert figures(page(dealer, dealer.hand))[4] == ("+75", "12,075")


def test_a_misdeal_gives_back_the_blinds_and_keeps_a_count(dealer):
    hand = dealer.hand
    dealer.enter(Count(4, 12_000), Misdeal())
    assert figures(page(dealer, hand)) == dict.fromkeys((1, 2, 3), ("", "10,000")) | {4: ("", "12,000")}


def test_a_dropped_hand_moves_no_chips(dealer):
    dealer.enter(Count(4, 12_000), Raise(4, 500))
    dealer.night.do(dealer.work(modes.stop_tracking))
    text = page(dealer, dealer.hand)
    assert figures(text) == {seat: ("", f"{chips:,}") for seat, chips in dealer.stacks.items()}
    assert "To act" not in text


def test_a_forfeited_pot_is_in_no_stack(dealer):
    dealer.enter(Raise(4, 500))
    dealer.fold_round()
    hand = dealer.hand
    dealer.night.do(dealer.work(take_back.forfeit_pot, hand.pk, hand.version, 4))
    text = page(dealer, hand)
    assert figures(text)[4] == ("-50", "9,950")
    assert "forfeited 125, which left play" in text
