import pytest

from rules_engine.room.plans import PlanKind
from tables.floor.services import ending
from tests.days import Days, bag_up, open_day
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

    def figures():
        drawer = selectors.drawer(night.venue.shifts.get())
        return drawer.expected, drawer.total("ticket")

    entry = enter_with(night, ticket)
    assert figures() == (5_000, 110_00)
    cancelled = night.cancel(entry)
    assert figures() == (5_000, 0)
    assert night.undo(cancelled).ok
    assert figures() == (5_000, 110_00)
    night.do(ending.cancel_event)
    assert figures() == (5_000, 0)


@pytest.mark.soak
def test_a_shifts_sheet_keeps_each_receipt_with_the_day_that_numbered_it():
    days = Days(flights=1, venue=full_cage(), now=None, buy_in=100_00, entry_levels=0)
    [flight], [later], desk = days.flights, days.later, Cashier(days.venue).opens()
    by_mistake = desk.enters(flight, "Ann")
    flights.start(flight, "Bo")
    bag_up(flight)
    open_day(later)
    desk.do("correct-method", flight.code, receipt=by_mistake.number, paid_by="card")
    sheet = desk.page("shift-sheet", days.venue.code, 1).context
    assert sheet["by_event"] == [(flight.event.name, "$0", "$100")]
    assert {line.event for line in sheet["lines"]} == {flight.event.name}
