import pytest

from rules_engine.room.plans import PlanKind
from tests.days import Days, open_day
from tests.money.cage import Cashier, full_cage
from tests.tables.days import flights
from tests.tickets import enter_with, main_event, win_tickets
from tournaments.core.change import change_venue
from tournaments.events.services import clock
from tournaments.money.selectors import by_method
from tournaments.shifts import selectors
from tournaments.shifts.services import shifts

pytestmark = pytest.mark.django_db


def test_a_flights_receipt_is_corrected_on_day_2_whose_export_names_the_tournament():
    days = flights.two_flights(venue=full_cage(), rules={"seating.redraw_at": [3]})
    first, later, desk = days.flights[0], days.later[0], Cashier(days.venue)
    open_day(later)
    later.do(clock.resume)
    later.bust(flights.entry(later, "Ivy"))
    assert later.suggestion().plan.kind is PlanKind.REDRAW
    desk.do("correct-method", first.code, receipt=1, paid_by="card")
    assert by_method.totals(later.event) == [("Cash", 90_000, 0, 0), ("Card", 10_000, 0, 0)]
    assert "Paid by card." in desk.text("payment", first.code, 1)
    day_one = first.event.starts_at.astimezone(days.venue.zone).date()
    assert desk.rows(later, "results", add=["event", "date"])[1][-2:] == ["Sample main event", str(day_one)]


def test_a_flight_has_no_extra_redraw():
    flight = Days(rules={"seating.redraw_at": [3]}).flights[0]
    flights.start(flight, "Ann", "Bo", "Cy", "Di")
    flight.bust(flights.entry(flight, "Di"))
    assert flight.suggestion() is None


def test_a_ticket_is_in_a_shifts_totals_and_never_in_its_cash():
    night = main_event(venue=full_cage())
    ticket = win_tickets(night)[1][0]
    assert change_venue(night.ask(), night.venue.pk, lambda change: shifts.open_own(change, 5_000)).ok
    enter_with(night, ticket)
    drawer = selectors.drawer(night.venue.shifts.get())
    assert (drawer.expected, drawer.total("ticket")) == (5_000, night.event.price)
