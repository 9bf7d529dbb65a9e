"""A satellite that has several days or nights, and tickets to a tournament that has."""

from datetime import timedelta

import pytest

from tables.bagging.services import another_day
from tables.floor.services import ending
from tables.history.services import undo
from tables.setup.services import again, later_nights, series
from tests.days import Days, alone, open_day
from tests.tables.days import flights
from tests.tickets import PRICE, enter_with, main_event, play_out, satellite_to, win_tickets
from tournaments.core.change import change_venue
from tournaments.events.services import clock
from tournaments.models import Action, Event, Satellite, Ticket
from tournaments.tickets import screens
from tournaments.tickets.selectors import satellites
from tournaments.tickets.services import giving, naming

pytestmark = [pytest.mark.django_db, pytest.mark.soak]
WEEK = timedelta(days=7)


def naming_of(night):
    return lambda change: naming.name_events(change, [night.event_id])


def played_again(night, start):
    """Returns what was said, and the last of the new events."""
    made = change_venue(
        night.ask(), night.venue.pk, lambda change: again.play_again(change, night.event, "B", start, [])
    )
    assert made.ok, made.message
    return made.message, Event.objects.latest("pk")


def test_a_satellite_with_flights_gives_its_tickets_on_day_2_and_is_played_again_with_them():
    main = main_event()
    days = Days(venue=main.venue, name="Sample satellite", buy_in=55_00, fee=0, entry_levels=0)
    (first, second), [later] = days.flights, days.later
    alone(second, naming_of(main))
    _, beside_it = played_again(first, first.event.starts_at + timedelta(hours=1))
    assert (satellites.named_ids(beside_it), Satellite.objects.count()) == ([main.event_id], 2)
    flights.play(first, [], {"Ann": 10_000, "Bo": 10_000})
    first.refuses(naming_of(main), "Name the events under day 1B's Set-up")
    flights.play(second, [], {"Cy": 10_000, "Di": 10_000})
    open_day(later)
    later.do(clock.resume)
    play_out(later)
    later.do(lambda change: giving.give_all(change, 2))
    assert [enter_with(main, ticket).paid_in for ticket in Ticket.objects.all()] == [110_00] * 2


def test_a_satellite_that_runs_long_names_one_event_whichever_day_named_it():
    main = main_event()
    other, satellite = main_event(venue=main.venue, name="Other"), satellite_to(main)
    alone(satellite, lambda change: another_day.add(change, satellite.now + timedelta(days=1), None))
    alone(satellite, naming_of(other))
    assert not satellites.entering(main.event).exists()
    alone(satellite, lambda change: naming.name_events(change, []))
    assert satellites.named_ids(satellite.event) == []
    alone(Days.night_of(satellite, Event.objects.latest("pk")), naming_of(other))
    alone(satellite, lambda change: undo.undo(change, satellite.logged(Action.DAY_ADDED)[-1].pk))
    assert (satellite.event.tournament_id, satellites.named_ids(satellite.event)) == (None, [other.event_id])


def test_later_nights_take_the_events_that_are_named_and_their_price():
    main = main_event()
    night = main_event(venue=main.venue, name="Sample satellite", buy_in=10_00)
    night.do(lambda change: series.repeat(change, night.event, (night.event.starts_at + WEEK).date()))
    assert "1 later night has" in later_nights.edit(night.ask(), night.event_id, naming_of(main), ["tickets"]).message
    next_week = Event.objects.latest("pk")
    assert (satellites.named_ids(next_week), next_week.prize_plan.seat_value) == ([main.event_id], 110)


def test_playing_again_says_when_no_event_is_left_to_name():
    main = main_event()
    satellite = satellite_to(main)
    main.do(ending.cancel_event)
    said, new = played_again(satellite, satellite.event.starts_at + WEEK)
    assert ("Name the event that its tickets enter" in said, satellites.named_ids(new)) == (True, [])


def test_a_ticket_that_has_missed_every_flight_can_be_paid_out_before_day_2_ends():
    days = Days(flights=1, entry_levels=0, **PRICE)
    satellite, [ticket] = win_tickets(days.flights[0], winners=["Ada"])
    flights.play(days.flights[0], [], {"Bo": 10_000, "Cy": 10_000})
    assert "which takes no more entries" in screens.of_player(ticket.holder)[0].details
    assert satellites.choices(main_event(venue=days.venue).event) == []
    assert "Give Ada $110." in satellite.do(satellite.on(ticket.entry, giving.pay_value, 110_00)).message
