import pytest

from rules_engine.room.seating import Spot
from tables.seating.services import floor_plan, seats, tables
from tests.factories import Night
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.models import Action

pytestmark = pytest.mark.django_db


def draw(*, everyone=True, typed=None):
    return lambda change: seats.draw(change, everyone=everyone, typed=typed)


def test_twenty_are_drawn_7_7_6_with_chips_and_a_high_card_at_each_table():
    night = Night()
    night.add_crowd(20)
    assert night.draw().message == "20 players are seated at 3 tables."
    assert sorted(night.counts().values()) == [6, 7, 7]
    assert field.summary(night.event).chips == 200_000
    assert sorted(logged.data["table"] for logged in night.logged(Action.HIGH_CARD)) == [1, 2, 3]
    assert night.suggestion() is None
    night.refuses(draw(), "already been drawn")


def test_the_draw_can_leave_out_those_who_have_not_come():
    night = Night()
    night.add()
    absent = night.sign_up("Sample absent")
    night.refuses(draw(everyone=False), "two players who are here")
    night.add()
    night.do(draw(everyone=False))
    assert (night.counts(), night.spot(absent)) == ({1: 2}, None)


def test_typed_seats_are_kept_and_the_rest_are_drawn_around_them():
    night = Night()
    first, second, *_ = night.add_crowd(12)
    night.do(draw(typed={first: Spot(4, 7), second: Spot(4, 2)}))
    assert (night.at(4, 7).pk, night.at(4, 2).pk, night.counts()) == (first, second, {1: 6, 4: 6})


def test_an_impossible_typed_seat_is_refused():
    night = Night()
    first, second = night.add_crowd(2)
    night.do(lambda change: tables.block_seat(change, 1, 5, blocked=True))
    for spot, words in [
        (Spot(1, 1), "Two players cannot both have table 1 seat 1"),
        (Spot(1, 10), "no seat 10"),
        (Spot(9, 1), "no table 9"),
        (Spot(1, 5), "is blocked"),
    ]:
        night.refuses(draw(typed={first: Spot(1, 1), second: spot}), words)


def test_a_typed_seat_for_somebody_who_has_cancelled_is_refused():
    night = Night()
    gone, *_ = night.add_many(3)
    night.cancel(gone)
    night.refuses(draw(typed={gone.pk: Spot(1, 1)}), "no longer holds a place")


def test_tables_are_kept_open_until_entry_closes():
    night = Night()
    night.add_crowd(12)
    night.refuses(lambda change: floor_plan.set_room(change, 6, False), "only 5 tables")
    night.do(lambda change: floor_plan.set_room(change, 3, False))
    night.draw()
    night.do(clock.start)
    assert (night.counts(), night.suggestion()) == ({1: 4, 2: 4, 3: 4}, None)
    night.catch_up(minutes=70)
    night.accept()
    assert night.counts() == {1: 6, 2: 6}


def test_the_draw_can_be_undone_until_play_starts():
    night = Night()
    night.add_crowd(3)
    assert night.undo(night.draw()).ok
    assert (night.event.status, night.counts(), field.summary(night.event).chips) == ("sign_up", {}, 0)
    drawn = night.draw()
    night.do(clock.start)
    assert "The clock started" in night.undo(drawn).message
