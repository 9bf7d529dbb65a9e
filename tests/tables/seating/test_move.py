import pytest

from rules_engine.room.seating import Spot
from tables.seating.selectors import room
from tables.seating.services import seats, tables
from tests.factories import Night

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    return Night.at_tables({1: 3, 2: 3}, table_size=4)


def move(night, origin, target):
    return night.on(night.at(*origin), seats.move_one, Spot(*origin), Spot(*target))


def test_a_move_is_announced_for_five_minutes(night):
    night.do(move(night, (1, 1), (2, 4)))
    assert [(one.entry.name, one.to_seat) for one in room.recent_moves(night.event, night.now)] == [("Player 1", 4)]
    night.wait(minutes=5)
    assert room.recent_moves(night.event, night.now) == []


def test_a_move_from_a_seat_that_the_player_has_left_is_refused(night):
    stale = move(night, (1, 1), (1, 4))
    night.do(move(night, (1, 1), (2, 4)))
    night.refuses(stale, "no longer at table 1 seat 1")


def test_a_seat_that_cannot_be_had_is_refused(night):
    night.do(lambda change: tables.block_seat(change, 2, 4, blocked=True))
    for target, words in [
        ((2, 1), "Player 4 has"),
        ((2, 4), "blocked"),
        ((2, 5), "no seat 5"),
        ((1, 1), "already has"),
    ]:
        night.refuses(move(night, (1, 1), target), words)


def test_a_spare_table_opens_for_its_first_player_and_closes_after_its_last(night):
    moved = night.do(move(night, (1, 1), (3, 2)))
    assert night.counts() == {1: 2, 2: 3, 3: 1}
    assert night.undo(moved).ok
    assert (night.counts(), night.at(1, 1).seat.presence) == ({1: 3, 2: 3}, "present")


def test_a_move_is_not_undone_into_a_seat_that_has_been_taken(night):
    moved = night.do(move(night, (1, 1), (2, 4)))
    night.do(move(night, (1, 2), (1, 1)))
    assert night.undo(moved).message == "Player 2 has table 1 seat 1."
