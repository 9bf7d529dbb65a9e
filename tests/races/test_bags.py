"""A tablet and the floor bag the same player at once."""

from django.utils.datastructures import MultiValueDict

from tables.bagging.services import bags, day_end
from tables.facts.views.facts import works
from tests.races.race import race
from tests.tables.bagging.evenings import bagging, call, flight, sealed
from tournaments.models import Event


def floor_and_tablet_bag_the_same_player():
    night = flight()
    call(night, 0)
    entry = night.at(1, 1)
    on_tablet = night.tap(1, works()["bag"], MultiValueDict({"entry": [entry.pk], "chips": ["12000"]}))
    first, second = race(
        lambda: night.attempt(bagging({entry: 11_000})),
        lambda: night.attempt(on_tablet, staff=None, device="tablet 1", made_at=night.now),
        held_before='INSERT INTO "tournaments_bag"',
    )
    assert (first.ok, second.ok, sealed(night)) == (True, False, [(1, "Player 1", 11_000)])
    return second.message


def test_a_player_who_is_bagged_twice_at_once_has_one_bag():
    assert floor_and_tablet_bag_the_same_player().startswith("Player 1 already has bag 1, of 11,000 and not 12,000.")


def test_without_the_locks_only_the_constraint_stops_the_second_bag(no_lock, no_tournament_lock):
    assert floor_and_tablet_bag_the_same_player().startswith("Somebody else changed this at the same moment.")


def a_bag_is_taken_back_as_the_day_ends():
    night = flight({1: 2})
    call(night, 0)
    night.do(bagging(dict.fromkeys(night.seated(), 10_000)))
    race(lambda: night.attempt(lambda change: bags.take_back(change, 1)), lambda: night.attempt(day_end.end_day))
    return night.event.status, len(sealed(night))


def test_a_day_does_not_end_with_a_bag_missing():
    assert a_bag_is_taken_back_as_the_day_ends() == (Event.Status.RUNNING, 1)


def test_without_the_locks_a_survivor_is_left_with_no_bag(no_lock, no_tournament_lock):
    assert a_bag_is_taken_back_as_the_day_ends() == (Event.Status.BAGGED, 1)
