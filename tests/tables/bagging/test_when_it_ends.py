"""A day ends after its level, at its percentage, or when the floor says."""

from datetime import timedelta

import pytest

from rules_engine.rules.rulebook import preset
from tables.bagging.selectors import last_hands as called
from tables.bagging.services import last_hands
from tables.dealer.services import seats_mode
from tables.seating.services import halts
from tests.days import bag_up, open_day
from tests.tables.bagging.evenings import Screens, bagging, call, close_entry, flight
from tests.tablet import Tablet
from tournaments.events.selectors.timeline import timeline
from tournaments.events.services import clock
from tournaments.models import Action

pytestmark = pytest.mark.django_db


def length(night, levels):
    return sum(stage.minutes for stage in night.event.structure.stages[:levels])


def test_the_clock_stops_when_the_last_level_ends_however_late_that_is_noticed():
    night = flight(last_level=2)
    screens, began = Screens(night), night.now
    assert [stage["next"] for stage in timeline(night.event, night.now)["stages"]][1:] == ["Bagging"]
    assert "last" not in screens.floor()
    night.catch_up(minutes=length(night, 1))
    assert "Level 2 is the day&#39;s last" in screens.floor()
    night.catch_up(hours=3)
    event, [stopped] = night.event, night.logged(Action.LAST_LEVEL_ENDED)
    assert (event.announced_stage, event.clock.running) == (1, False)
    assert stopped.at - began == event.played == timedelta(minutes=length(night, 2))
    assert [stage["ends"] for stage in timeline(event, night.now)["stages"]] == [0]
    assert "Level 2 is over" in screens.floor()
    night.refuses(clock.resume, "last level is over")


def test_the_next_day_starts_with_the_whole_of_the_next_level_and_no_break():
    first_break = preset("standard").event.structure.next_break(0)
    night = flight(last_level=first_break)
    night.catch_up(hours=5)
    ended = bag_up(night)
    assert night.undo(ended).ok
    assert night.event.announced_stage == first_break - 1
    bag_up(night)
    open_day(night.later)
    resumed = night.later.event.clock
    assert resumed.stage == first_break + 1
    assert resumed.remaining == timedelta(minutes=resumed.structure.stages[resumed.stage].minutes)


def test_a_day_that_is_ended_early_keeps_the_time_that_was_left():
    night = flight(last_level=5)
    night.wait(minutes=7)
    call(night, 2)
    night.wait(minutes=9)
    bag_up(night)
    assert night.event.clock.remaining == timedelta(minutes=length(night, 1) - 7)


def test_the_floor_can_play_another_level():
    night = flight(last_level=1)
    night.catch_up(hours=1)
    assert night.do(last_hands.play_on).message == "Play goes on, to the end of level 2."
    night.catch_up(seconds=1)
    assert (night.event.announced_stage, night.event.clock.running) == (1, True)
    night.catch_up(hours=1)
    assert (night.event.announced_stage, night.event.clock.running) == (1, False)


def test_taking_time_off_stops_at_the_end_and_only_a_jump_passes_it():
    night = flight(last_level=1)
    shifted = night.do(lambda change: clock.shift(change, -3_600, 0))
    assert (night.event.announced_stage, night.event.clock.running) == (0, False)
    assert night.undo(shifted).ok
    assert night.event.clock.running
    night.do(lambda change: clock.jump(change, 2, 0))
    night.catch_up(minutes=1)
    assert (night.event.announced_stage, night.event.clock.running) == (2, True)
    assert "was to end after level 1" in Screens(night).floor()


def test_play_stops_at_the_percentage_rounded_up_but_only_once_entry_has_closed():
    night = flight({1: 5}, percent=50)
    for seat in (5, 4):
        night.bust(night.at(1, seat))
    assert called.call(night.event) is None
    close_entry(night)
    assert called.call(night.event).data["left"] == 3
    assert not night.event.clock.running
    night.refuses(night.tap(1, seats_mode.next_hand, night.table(1).hand_number), "had its last hand")


def test_undoing_the_bust_that_ended_the_day_starts_play_again_unless_bagging_has_begun():
    night = flight(percent=75)
    close_entry(night)
    screens = Screens(night)
    assert "The day ends with 3 left" in screens.floor()
    bust = night.bust(night.at(1, 4))
    assert "Deal no new hand" in screens.tablet()
    assert night.undo(bust).ok
    assert "Deal no new hand" not in screens.tablet()
    assert night.event.clock.running
    bust = night.bust(night.at(1, 4))
    night.do(bagging({night.at(1, 1): 10_000}))
    assert night.undo(bust).ok
    assert "Bagging: 1 of 4" in screens.floor()


def test_the_floor_can_play_on_past_the_percentage():
    night = flight(percent=75)
    close_entry(night)
    night.bust(night.at(1, 4))
    night.do(last_hands.play_on)
    night.bust(night.at(1, 3))
    assert night.event.clock.running
    assert called.call(night.event) is None


def test_hand_for_hand_everybody_who_is_out_on_the_hand_that_passes_the_percentage_is_out():
    night = flight({1: 3, 2: 3}, percent=80, table_size=3, rules={"seating.final_table_players": 3})
    close_entry(night)
    assert "Go hand for hand" in Screens(night).floor()
    night.do(lambda change: halts.call_next_hand(change, 0))
    night.bust(night.at(1, 3), stacks=[500])
    night.next_hand(1)
    assert called.call(night.event) is None
    night.bust(night.at(2, 3), stacks=[900])
    night.next_hand(2)
    event = night.event
    assert (called.call(event).data["left"], event.hand_for_hand, event.clock.running) == (4, 0, False)
    assert len(night.seated()) == 4


def test_a_late_bust_from_the_last_hand_for_hand_ties_with_the_others_on_it():
    night = flight({1: 3, 2: 3}, percent=80, table_size=3, rules={"seating.final_table_players": 3})
    close_entry(night)
    night.do(lambda change: halts.call_next_hand(change, 0))
    first, second, tablet = night.at(1, 3), night.at(2, 3), Tablet(night, 2).cut_off()
    tablet.tell("bust", entry=second.pk, chips=500)
    night.wait(seconds=10)
    night.bust(first, stacks=[500])
    for number in (1, 2):
        night.next_hand(number)
    tablet.come_back()
    assert night.places() == {first.name: 5, second.name: 5}
