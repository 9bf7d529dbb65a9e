from tables.floor.services import busts
from tables.seating.services import tables
from tests.factories import Night
from tests.races.race import race
from tournaments.entries.selectors import field
from tournaments.models import Action


def bust(night, entry):
    [number] = night.counts()
    return lambda: night.attempt(lambda change: busts.bust(change, tables.in_play(change, number), {entry.pk: None}))


def dealer_and_floor_bust_the_same_player():
    night = Night.playing(4)
    entry = night.seated()[0]
    outcomes = race(bust(night, entry), bust(night, entry))
    return [outcome.ok for outcome in outcomes], night.event.log.filter(action=Action.BUSTED).count()


def test_a_player_who_is_busted_twice_at_once_goes_out_once():
    assert dealer_and_floor_bust_the_same_player() == ([True, False], 1)


def test_without_the_lock_the_player_goes_out_twice(no_lock):
    assert dealer_and_floor_bust_the_same_player() == ([True, True], 2)


def each_of_the_last_two_is_busted():
    night = Night.playing(2)
    one, other = night.seated()
    outcomes = race(bust(night, one), bust(night, other))
    return [outcome.ok for outcome in outcomes], field.in_play(night.event).count()


def test_when_each_of_the_last_two_is_busted_at_once_one_of_them_wins():
    assert each_of_the_last_two_is_busted() == ([True, False], 1)


def test_without_the_lock_nobody_is_left(no_lock):
    assert each_of_the_last_two_is_busted() == ([True, True], 0)
