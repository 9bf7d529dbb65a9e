import pytest

from rules_engine.hands.actions import Fold, Raise
from tables.floor.services import stacks
from tests.dealer import Dealer
from tests.factories import Night
from tournaments.models import Event

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    return Night.at_tables({1: 3})


def test_undo_steps_back_through_the_next_deal_the_bust_the_award_and_the_betting(night):
    dealer = Dealer(night).track()
    first, winner = dealer.deal(), night.at(1, 1)
    dealer.all_in(1, 2)
    dealer.confirm()
    dealer.deal()
    dealer.undo()
    dealer.undo()
    assert (dealer.stacks[2], night.places(), winner.knockouts.count()) == (0, {}, 0)
    dealer.undo()
    assert (dealer.hand.played().phase, set(dealer.stacks.values())) == ("showdown", {10_000})
    for _ in range(4):
        dealer.undo()
    assert dealer.hand is None
    assert dealer.deal() == first


def test_an_award_stands_once_the_next_hand_has_had_action(night):
    dealer = Dealer(night).track()
    dealer.deal()
    dealer.fold_round()
    dealer.deal()
    dealer.enter(Raise(2, 200))
    dealer.undo()
    dealer.undo()
    night.refuses(dealer.undoing(), "The floor can correct the stacks")


def test_an_award_stands_once_the_floor_has_corrected_a_stack(night):
    dealer = Dealer(night).track()
    dealer.deal()
    dealer.fold_round()
    night.do(
        dealer.work(lambda c, t: stacks.correct(c, t, {night.at(1, 1).pk: 9_000}, from_tray=False)), reason="Short"
    )
    night.refuses(dealer.undoing(), "chips have moved on")


def test_the_hand_that_ended_the_event_can_be_undone():
    night = Night.at_tables({1: 2}, entry_levels=0)
    dealer = Dealer(night).track()
    dealer.deal()
    dealer.all_in(1, 2)
    dealer.confirm()
    assert night.event.status == Event.Status.FINISHED
    for _ in range(3):
        dealer.undo()
    dealer.enter(Fold(2))
    assert (night.event.is_running, dealer.stacks) == (True, {1: 10_050, 2: 9_950})


def test_a_bust_undone_after_the_next_deal_needs_a_count(night):
    dealer = Dealer(night).track()
    dealer.deal()
    dealer.all_in(1, 2)
    bust = dealer.confirm()
    dealer.deal()
    assert night.undo(bust).ok
    dealer.fold_round()
    night.refuses(dealer.dealing(), "Count Player 2's chips")


def test_a_count_that_kept_a_player_in_is_taken_back_with_the_award(night):
    dealer = Dealer(night).track()
    dealer.deal()
    dealer.all_in(1, 2)
    night.do(dealer.work(stacks.count, {night.at(1, 2).pk: 500}))
    dealer.undo()
    assert set(dealer.stacks.values()) == {10_000}
