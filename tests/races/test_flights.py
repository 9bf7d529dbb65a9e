from tables.desk.services import desk
from tests.days import Days
from tests.races.race import race
from tournaments.entries.selectors import field
from tournaments.events.services import clock, events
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


def the_price_changes_in_one_flight_while_somebody_pays_in_another():
    first, second = Days(buy_in=10_000).flights
    ada = first.add(paid=False)
    paid, edited = race(
        lambda: first.attempt(first.on(ada, desk.take_payment)),
        lambda: second.attempt(lambda change: events.edit(change, {"buy_in": 20_000}) or ""),
        held_before='(SELECT MAX.|INSERT INTO )"tournaments_payment"',
        occurrence=2,  # the payment is about to be written, and so is the new price of its flight
        second_held_before='UPDATE "?tournaments_event',
    )
    assert paid.ok
    return (ada.payments.get().pool, first.event.buy_in, second.event.buy_in), edited


def test_a_payment_in_one_flight_stops_a_new_price_in_another():
    prices, edited = the_price_changes_in_one_flight_while_somebody_pays_in_another()
    assert prices == (10_000, 10_000, 10_000)
    assert edited.message.startswith("Day 1A: Somebody has already paid")


def test_without_the_locks_a_player_pays_the_old_price(no_lock, no_tournament_lock, no_organisation_lock):
    assert the_price_changes_in_one_flight_while_somebody_pays_in_another()[0] == (10_000, 20_000, 20_000)
