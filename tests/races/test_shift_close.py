from tables.desk.services import desk
from tests.factories import Night
from tests.money.cage import full_cage
from tests.races.race import race
from tournaments.core.change import change_venue
from tournaments.shifts import selectors
from tournaments.shifts.services import shifts


def a_payment_races_the_close(*, alone):
    """Returns the close's outcome, and the drawer afterwards."""
    night = Night(venue=full_cage())
    entry = night.add(paid=False)
    change_venue(night.ask(), night.venue.pk, lambda change: shifts.open_own(change, 10_000))

    def close(change):
        return shifts.close(change, shifts.numbered(change, 1), 10_000, seen=10_000)

    paid, closed = race(
        lambda: night.attempt(night.on(entry, desk.take_payment)),
        lambda: change_venue(night.ask(), night.venue.pk, close, alone=alone),
        held_before='INSERT INTO "tournaments_drawerline"',
        second_held_before="UPDATE",
    )
    assert paid.ok
    return closed, selectors.drawer(night.venue.shifts.get())


def test_a_close_waits_for_a_payment_that_is_under_way_and_then_sees_it():
    closed, drawer = a_payment_races_the_close(alone=True)
    assert "should now hold $120" in closed.message
    assert drawer.shift.is_open


def test_without_the_lock_the_shift_closes_as_exact_and_is_then_short():
    closed, drawer = a_payment_races_the_close(alone=False)
    assert "exact" in closed.message
    assert drawer.over == -2_000
