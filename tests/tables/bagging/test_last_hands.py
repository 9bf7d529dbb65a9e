"""Each table counts the last hands down, and then deals no more."""

import pytest

from tables.bagging.selectors import last_hands as called
from tables.bagging.services import day_end, last_hands
from tables.dealer.services import seats_mode
from tests.dealer import Dealer
from tests.factories import Night
from tests.tables.bagging.evenings import Screens, bagging, call, flight, sealed
from tests.tablet import Tablet
from tournaments.events.services import clock

pytestmark = pytest.mark.django_db


def left(night, number=1):
    return called.left(called.call(night.event), number)


def test_seats_mode_counts_down_follows_an_undo_and_then_stops():
    night = flight({1: 3, 2: 3}, table_size=4)
    tablet, screens = Tablet(night), Screens(night)
    assert "Last hands" not in screens.tablet()
    call(night, 2)
    assert not night.event.clock.running
    tablet.tell("next-hand")
    assert "Last hands: deal 1 more." in screens.tablet()
    tablet.tell("next-hand")
    assert (left(night), left(night, 2)) == (0, 2)
    tablet.says("-")
    assert "Last hands: deal 1 more." in screens.tablet()
    tablet.tell("next-hand")
    assert "Deal no new hand" in screens.tablet()
    assert tablet.outcomes[tablet.tell("next-hand")].message == "This table has had its last hand."


def test_action_mode_counts_each_deal_and_not_the_hand_that_was_being_played():
    night = flight()
    dealer, tablet = Dealer(night).track(), Tablet(night)
    tablet.says("4")
    call(night, 1)
    tablet.says("/4")
    assert left(night) == 1
    tablet.says(">")
    assert left(night) == 0
    tablet.says("-")
    assert left(night) == 1
    tablet.says("/")
    night.refuses(dealer.dealing(), "had its last hand")
    tablet.says("4")
    assert [(line.is_question, line.message[:34]) for line in tablet.listed] == [
        (True, "This table has had its last hand. ")
    ]


def test_late_hands_count_only_from_the_call_and_none_is_lost():
    night = flight()
    tablet, before = Tablet(night).cut_off(), night.table(1).hand_number
    tablet.tell("next-hand")
    night.wait(seconds=1)
    call(night, 2)
    tablet.tell("next-hand")
    tablet.come_back()
    assert (left(night), night.table(1).hand_number - before, tablet.listed) == (1, 2, ())


def test_a_second_call_replaces_the_first_and_its_undo_brings_that_back():
    night = flight()
    first = call(night, 3)
    night.next_hand(1)
    second = call(night, 5)
    assert left(night) == 5
    assert night.undo(second).ok
    assert left(night) == 2
    assert night.undo(first).ok
    assert (called.call(night.event), night.event.clock.running) == (None, True)


@pytest.mark.soak
def test_nobody_is_asked_to_move_and_no_table_is_halted_until_play_goes_on():
    night = flight({1: 9, 2: 2})
    screens = Screens(night)
    assert night.suggestion() and night.table(2).halted
    assert "Balance" in screens.floor()
    call(night, 1)
    assert (night.suggestion(), night.table(2).halted) == (None, "")
    assert "Balance" not in screens.floor()
    night.do(last_hands.play_on)
    assert "Balance" in screens.floor()


def test_a_table_with_a_bag_deals_no_more_and_playing_on_voids_the_bags():
    night = flight()
    call(night, 3)
    night.next_hand(1)
    work = bagging({night.at(1, 1): 9_000})
    night.refuses(work, "still has 2 hands to deal", sure=False, can_confirm=True)
    bagged = night.do(work)
    night.refuses(night.tap(1, seats_mode.next_hand, night.table(1).hand_number), "begun to bag")
    night.refuses(last_hands.play_on, "voids the bag", sure=False)
    night.do(last_hands.play_on)
    assert (sealed(night), night.event.clock.running) == ([], True)
    assert not night.undo(bagged).ok
    night.next_hand(1)


def test_somebody_who_enters_during_the_last_hands_has_to_bag_too():
    night = flight({1: 2})
    call(night, 1)
    night.do(bagging(dict.fromkeys(night.seated(), 10_000)))
    late = night.add("Sample latecomer")
    night.refuses(day_end.end_day, "Sample latecomer has not bagged")
    night.do(bagging({late: 10_000}))
    night.do(day_end.end_day, sure=False, can_confirm=True)


def test_an_event_with_no_later_day_has_no_last_hands():
    Night.playing(2).refuses(lambda change: last_hands.call(change, 3), "No later day")


def test_running_the_clock_once_somebody_has_bagged_is_questioned():
    night = flight()
    call(night, 0)
    night.do(bagging({night.at(1, 1): 10_000}))
    night.refuses(clock.resume, "runs only the clock", sure=False, can_confirm=True)
