from tables.desk.services import desk
from tests.days import Days
from tests.races.race import race
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.models import Entry, Player


def two_desks_seat_one_player_in_two_flights():
    days = Days(reentries=None)
    for flight in days.flights:
        flight.add_many(3)
        flight.draw()
        flight.do(clock.start)
    first, second = days.flights
    first.bust(ada := first.seated()[0])

    def walk_in(change):
        return desk.walk_in(change, Player.objects.get(pk=ada.player_id), paid=True)

    outcomes = race(
        lambda: first.attempt(walk_in), lambda: second.attempt(walk_in), held_before='INSERT INTO "tables_seat"'
    )
    return Entry.objects.filter(field.ACTIVE & field.IN_FIELD, player=ada.player_id).count(), outcomes


def test_one_desk_seats_the_player_and_the_other_is_told_where_they_are():
    seats, (_, second) = two_desks_seat_one_player_in_two_flights()
    assert seats == 1
    assert second.message.endswith("is still playing in day 1A.")


def test_without_the_lock_the_player_is_in_play_twice(no_tournament_lock):
    assert two_desks_seat_one_player_in_two_flights()[0] == 2
