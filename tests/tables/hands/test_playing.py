import pytest

from rules_engine.hands.actions import AllIn, Award, Call, Count, Fold, Misdeal, Raise
from tables.dealer.services import seats_mode
from tables.desk.services import desk
from tables.floor.services import busts, ending, stacks
from tables.hands.services import modes, play
from tests.dealer import Dealer
from tests.factories import Night
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.models import Action, Entry

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    return Night.at_tables({1: 4})


@pytest.fixture
def dealer(night):
    return Dealer(night).track()


def test_blinds_post_themselves_and_the_stacks_change_when_the_hand_ends(dealer):
    setup = dealer.deal()
    assert (setup.button_seat, setup.small_blind_seat, setup.big_blind_seat) == (1, 2, 3)
    dealer.enter(Raise(4, 150), Fold(1), Fold(2))
    assert set(dealer.stacks.values()) == {10_000}
    dealer.enter(Fold(3))
    assert dealer.stacks == {1: 10_000, 2: 9_975, 3: 9_950, 4: 10_075}
    assert dealer.deal().button_seat == 2


def test_an_absent_player_posts_and_has_a_dead_hand(night, dealer):
    night.do(dealer.work(lambda c, t: seats_mode.set_presence(c, t, night.at(1, 3).pk, here=False)))
    dealer.deal()
    dealer.enter(Fold(4), Fold(1))
    assert dealer.stacks == {1: 10_000, 2: 10_050, 3: 9_950, 4: 10_000}


def test_a_hand_keeps_its_level_and_none_is_dealt_in_a_break(night, dealer):
    dealer.deal()
    night.wait(minutes=16)
    dealer.enter(Raise(4, 100))
    dealer.fold_round()
    assert dealer.deal().big_blind == 100
    dealer.fold_round()
    night.catch_up(minutes=45)
    night.refuses(dealer.dealing(), "The break is on")


def test_an_illegal_raise_is_refused_with_the_range_and_the_rule(night, dealer):
    dealer.deal()
    before, refusal = night.state(), dealer.attempt(Raise(4, 75))
    assert refusal.message == "Seat 4 cannot raise to 75: the least raise is to 100 and the most is 10,000."
    assert "at least as much" in refusal.rule
    assert night.state() == before


def test_a_stale_tap_is_refused_even_when_undo_has_brought_the_hand_back(dealer):
    dealer.deal()
    dealer.enter(Call(4))
    dealer.undo()
    assert "moved on" in dealer.attempt(Fold(4), seen=0).message


def test_a_retry_acts_once_whether_or_not_it_ended_the_hand(dealer):
    dealer.deal()
    for version, seat in enumerate((4, 1, 2)):
        for _ in range(2):
            assert dealer.attempt(Fold(seat), seen=version, key=f"fold-{seat}").ok
    assert len(dealer.hand.taps) == 3
    assert dealer.stacks[3] == 10_025


def test_a_bet_touches_no_table_but_its_hand_and_topic(night, dealer, django_assert_max_num_queries):
    dealer.deal()
    table, hand = night.event.tables.select_related("table__venue").get(number=1), dealer.hand
    with django_assert_max_num_queries(8) as seen:
        assert play.tap(night.ask(), table, hand.pk, 0, lambda _: play.Tap([Fold(4)])).ok
    assert [query for query in seen.captured_queries if "tournaments_event" in query["sql"]] == []


def test_a_zero_stack_is_a_bust_only_once_confirmed_and_the_knockout_is_credited(night):
    dealer = Dealer(night).track({2: 3_000, 3: 5_000})
    winner, short, longer = (night.at(1, seat) for seat in (1, 2, 3))
    dealer.deal()
    dealer.all_in(1, 2, 3)
    assert night.places() == {}
    night.refuses(dealer.dealing(), "Confirm the bust")
    dealer.confirm()
    assert night.places() == {short.name: 4, longer.name: 3}
    assert set(winner.knockouts.all()) == {short, longer}
    assert dealer.stacks == {1: 18_000, 4: 10_000}


def test_the_floor_busting_one_of_a_hands_losers_confirms_them_all(night, dealer):
    dealer.deal()
    dealer.all_in(1, 2, 3)
    night.bust(night.at(1, 2))
    assert list(night.places().values()) == [3, 3]


def test_a_player_who_turns_out_to_have_chips_plays_on_and_the_difference_is_logged(night, dealer):
    dealer.deal()
    dealer.all_in(1, 2)
    night.do(dealer.work(stacks.count, {night.at(1, 2).pk: 400}))
    assert night.logged(Action.RECOUNTED)[0].data["differences"] == [[night.at(1, 2).pk, 400]]
    assert len(dealer.deal().players) == 4


def test_a_counted_all_in_stands_and_the_difference_is_logged(night, dealer):
    dealer.deal()
    dealer.enter(AllIn(4, 9_600), Call(1), Fold(2), Fold(3), Award(0, (4,)))
    assert (dealer.stacks[4], dealer.stacks[1]) == (19_275, 400)
    assert night.logged(Action.RECOUNTED)[0].data["differences"] == [[night.at(1, 4).pk, -400]]
    assert field.summary(night.event).chips == 40_000


def test_a_misdeal_deals_again_with_the_same_button_and_level(night, dealer):
    first = dealer.deal()
    night.catch_up(minutes=16)
    dealer.enter(Call(4), Misdeal())
    assert (dealer.hand.number, dealer.hand.setup) == (2, first)
    dealer.undo()
    assert (dealer.hand.number, dealer.hand.played().to_act) == (1, 1)


def test_a_misdeal_keeps_a_count(dealer):
    dealer.deal()
    dealer.enter(Count(4, 9_000), Misdeal())
    assert dealer.hand.played().seat(4).stack == 9_000


def test_dropping_to_seats_mode_in_mid_hand_moves_no_chips(night, dealer):
    dealer.deal()
    dealer.enter(Raise(4, 500))
    night.do(dealer.work(modes.stop_tracking))
    assert set(dealer.stacks.values()) == {10_000}
    assert "is over" in dealer.attempt(Fold(1)).message
    assert night.next_hand(1).button == 2
    night.do(dealer.work(modes.track, {night.at(1, 4).pk: 10_075}))
    assert (dealer.deal().button_seat, dealer.stacks[4]) == (3, 10_075)


def test_nothing_takes_a_player_out_of_a_live_hand(night, dealer):
    dealer.deal()
    entry = night.at(1, 2)
    night.refuses(dealer.work(busts.bust, {entry.pk: None}), "is in a hand")
    night.refuses(night.on(entry, desk.cancel, Entry.Why.REMOVED), "is in a hand")
    night.refuses(
        dealer.work(lambda c, t: stacks.correct(c, t, {entry.pk: 5}, from_tray=False)), "in a hand", reason="x"
    )
    night.refuses(dealer.work(seats_mode.set_button, 3, dealer.table.hand_number), "being played")
    night.refuses(dealer.work(seats_mode.next_hand, dealer.table.hand_number), "action mode")


def test_between_hands_only_the_floor_corrects_a_stack_and_needs_a_reason(night, dealer):
    change = {night.at(1, 1).pk: 10_500}
    night.refuses(dealer.work(stacks.count, change), "only the floor")
    correct = dealer.work(lambda c, t: stacks.correct(c, t, change, from_tray=True))
    night.refuses(correct, "reason")
    night.do(correct, reason="Wrong winner")
    assert (dealer.stacks[1], field.summary(night.event).chips) == (10_500, 40_500)


def test_hand_for_hand_allows_one_deal_until_the_other_table_has_had_its_own():
    night = Night.at_tables({1: 6, 2: 6})
    dealer = Dealer(night).track()
    night.do(lambda change: clock.next_hand_for_hand(change, 0))
    dealer.deal()
    dealer.undo()
    dealer.deal()
    dealer.fold_round()
    night.refuses(dealer.dealing(), "has had its hand")
    night.next_hand(2)
    assert (night.event.hand_for_hand, dealer.deal().button_seat) == (2, 2)


def test_cancelling_the_event_ends_a_live_hand(night, dealer):
    dealer.deal()
    night.do(ending.cancel_event, reason="Power cut")
    assert not dealer.attempt(Fold(4)).ok
