from tables.desk.services import desk
from tests.factories import Night
from tests.races.race import race
from tournaments.entries.selectors import field
from tournaments.models import Action, Entry


def two_places_are_freed_at_once():
    """Returns who was called, in order, and who still waits."""
    night = Night(capacity=2)
    one, other = night.add_many(2)
    for name in ("Ada", "Bruno", "Cleo"):
        night.add(name)

    def cancel(entry):
        return lambda: night.attempt(lambda change: desk.cancel(change, change.entry(entry.pk), Entry.Why.REMOVED))

    # The first update cancels. The second gives the place to whoever was read as first in line.
    outcomes = race(cancel(one), cancel(other), held_before='UPDATE "tournaments_entry"', occurrence=2)
    assert all(outcome.ok for outcome in outcomes)
    called = [logged.entries.get().name for logged in night.event.log.filter(action=Action.CALLED).order_by("pk")]
    return called, [entry.name for entry in field.waitlist(night.event)]


def test_each_freed_place_goes_to_one_player_in_the_order_of_the_waitlist():
    assert two_places_are_freed_at_once() == (["Ada", "Bruno"], ["Cleo"])


def test_without_the_lock_one_player_is_called_twice_and_a_place_stays_empty(no_lock):
    assert two_places_are_freed_at_once() == (["Ada", "Ada"], ["Bruno", "Cleo"])
