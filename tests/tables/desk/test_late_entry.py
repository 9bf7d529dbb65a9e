import pytest

from rules_engine.room.seating import Spot
from tables.desk.services import desk
from tables.seating.services import floor_plan, seats, tables
from tests.factories import Night
from tournaments.entries.selectors import field

pytestmark = pytest.mark.django_db


def reenter(entry):
    return lambda change: desk.walk_in(change, entry.player, paid=True)


def test_a_late_entry_sits_at_the_shortest_table_with_a_full_stack():
    night = Night.at_tables({1: 6, 2: 5})
    entry = night.add()
    assert (night.spot(entry).table, entry.chips) == (2, 10_000)


def test_when_every_table_is_full_a_spare_opens_and_balancing_fills_it():
    night = Night.at_tables({1: 9})
    night.add()
    assert night.counts() == {1: 9, 2: 1}
    night.accept()
    assert night.counts() == {1: 5, 2: 5}
    assert night.next_hand(2).big_blind in {night.spot(entry).seat for entry in night.seated(2)}


def test_with_no_seat_anywhere_the_floor_is_told_to_add_a_table():
    night = Night.at_tables({1: 2}, capacity=3, table_size=3)
    night.do(lambda change: tables.block_seat(change, 1, 3, blocked=True))
    entry = night.add()
    night.refuses(night.on(entry, seats.seat_late), "Add a table")
    night.do(floor_plan.add_table)
    night.do(night.on(entry, desk.admit, paid=True))
    assert night.counts() == {1: 2, 2: 1}


def test_a_re_entry_is_a_new_entry_up_to_the_limit():
    night = Night.at_tables({1: 3})
    first = night.at(1, 1)
    night.refuses(reenter(first), "already in this event")
    night.bust(first)
    night.do(reenter(first))
    summary = field.summary(night.event)
    assert (summary.entries, summary.left, summary.chips, summary.pool) == (4, 3, 40_000, 8_000)
    night.bust(night.event.entries.latest("number"))
    night.refuses(reenter(first), "allows 1 re-entry")


def test_a_freezeout_has_no_re_entry():
    night = Night.at_tables({1: 3}, reentries=0)
    first = night.at(1, 1)
    night.bust(first)
    night.refuses(reenter(first), "no re-entry")


def test_an_alternate_is_called_to_a_freed_seat_ahead_of_a_re_entry():
    night = Night.at_tables({1: 3}, capacity=3)
    alternate, out = night.add("Sample alternate"), night.at(1, 2)
    night.bust(out)
    night.do(reenter(out))
    assert night.names("waiting") == [out.name]
    night.refuses(night.on(alternate, seats.seat_late, Spot(1, 1)), "Player 1 has table 1 seat 1")
    night.do(lambda change: str(seats.seat_late(change, change.entry(alternate.pk), Spot(1, 2))))
    assert night.at(1, 2) == alternate


def test_a_reservation_gets_no_stack_after_entry_closes_unless_the_floor_gives_a_reason():
    night = Night.at_tables({1: 2})
    late = night.sign_up("Sample late")
    night.catch_up(minutes=70)
    assert night.refuses(night.on(late, desk.admit, paid=True), "Entry closed before Sample late came").rule
    night.refuses(night.on(late, seats.seat_late), "Entry closed before")
    night.do(night.on(late, seats.seat_late), reason="Held up at the door", overrule=True)
    assert night.counts() == {1: 3}


def test_an_alternate_who_was_here_and_called_in_time_is_seated_after_the_close():
    night = Night.at_tables({1: 3}, capacity=3)
    alternate = night.add()
    night.bust(night.at(1, 1))
    night.catch_up(minutes=70)
    night.do(night.on(alternate, desk.admit, paid=True))
    assert night.counts() == {1: 3}
