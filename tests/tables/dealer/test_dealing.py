import pytest

from rules_engine.room.button import Positions
from tables.dealer.services import seats_mode
from tables.floor.services import calls, stacks
from tables.models import FloorCall
from tables.seating.selectors import layout
from tables.seating.services import tables
from tests.factories import Night
from tournaments.events.services import clock

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    five = Night.at_tables({1: 5})
    five.set_button(1, 1)
    return five


def test_next_hand_follows_the_dead_button_rule(night):
    night.bust(night.at(1, 3))
    assert [night.next_hand(1), night.next_hand(1)] == [Positions(2, 3, 4), Positions(3, 4, 5)]


def test_setting_the_button_hand_by_hand_follows_it_too(night):
    night.bust(night.at(1, 3))
    night.set_button(1, 2)
    assert night.table(1).positions == Positions(2, 3, 4)


def test_a_second_tap_on_the_same_hand_is_refused(night):
    seen = night.table(1).hand_number
    night.next_hand(1)
    night.refuses(night.tap(1, seats_mode.next_hand, seen), "already been moved")
    night.refuses(night.tap(1, seats_mode.set_button, 4, seen), "just been moved")
    night.refuses(night.tap(1, seats_mode.set_button, 10, seen + 1), "no seat 10")


def test_until_the_start_the_blinds_follow_the_players_and_no_hand_is_dealt():
    night = Night.at_tables({1: 4}, start=False)
    night.set_button(1, 1)
    night.refuses(night.tap(1, seats_mode.next_hand, night.table(1).hand_number), "has not started")
    night.cancel(night.at(1, 2))
    night.do(clock.start)
    assert night.table(1).positions == Positions(1, 3, 4)


def test_a_table_that_is_not_in_play_takes_no_taps(night):
    night.refuses(night.tap(2, seats_mode.next_hand, 0), "Table 2 is not in play")


def test_the_floor_can_halt_a_table(night):
    night.do(lambda change: tables.hold(change, 1, held=True))
    night.refuses(night.tap(1, seats_mode.next_hand, night.table(1).hand_number), "floor has halted")
    night.do(lambda change: tables.hold(change, 1, held=False))
    assert night.next_hand(1).button == 2


def test_an_absent_player_still_gets_the_big_blind(night):
    away = night.tap(1, seats_mode.set_presence, night.at(1, 4).pk, here=False)
    night.do(away)
    night.refuses(away, "already marked as away")
    assert night.next_hand(1).big_blind == 4


def test_arriving_at_the_table_checks_a_player_in():
    night = Night()
    night.sign_up("Sample Ann")
    night.sign_up("Sample Bo")
    night.draw()
    night.do(night.tap(1, seats_mode.all_arrived))
    assert [entry.checked_in_at for entry in night.seated()] == [night.now] * 2
    night.refuses(night.tap(1, seats_mode.all_arrived), "Nobody is still expected")


def test_chip_counts_are_saved_together_or_not_at_all(night):
    one, two = night.at(1, 1).pk, night.at(1, 2).pk
    night.refuses(night.tap(1, stacks.count, {one: 500, two: 0}), "record a bust instead")
    night.do(night.tap(1, stacks.count, {one: 500, two: 19_500}))
    assert [entry.chips for entry in night.seated()[:3]] == [500, 19_500, 10_000]


def test_the_floor_is_called_once_until_it_answers(night):
    call = night.tap(1, calls.call_floor, FloorCall.Reason.RULING)
    night.do(call)
    night.refuses(call, "already been called")
    answer = night.tap(1, calls.end_call, FloorCall.objects.get().pk)
    night.do(answer)
    night.refuses(answer, "already been answered")
    night.do(call)


def test_every_size_of_table_is_drawn_with_a_place_for_each_chair(night):
    table = night.table(1)
    for table.size in range(2, 13):
        places = {(chair.x, chair.y) for chair in layout.chairs(table, [])}
        assert len(places) == table.size
        assert all(0 < x < 100 and 0 < y < 100 for x, y in places)
