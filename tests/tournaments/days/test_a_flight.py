"""Nothing is won in a flight."""

from decimal import Decimal

import pytest

from rules_engine.room.plans import PlanKind
from tables.cage.screens.report import report_page
from tables.cage.selectors import exported
from tables.cage.services import prize_deals
from tables.desk.services import desk
from tables.floor.services import ending
from tests.days import Days
from tests.floor_screen import floor_screen
from tests.web import Visitor
from tournaments.entries.selectors import field
from tournaments.events.services import clock, events

pytestmark = pytest.mark.django_db


def start(night, players):
    night.add_crowd(players)
    night.draw()
    night.do(clock.start)


def test_a_flight_does_not_finish_even_with_one_player_left():
    flight, _ = Days(buy_in=10_000, entry_levels=0).flights
    start(flight, 3)
    ada, bo, _ = flight.seated()
    flight.bust(ada)
    deal = prize_deals.Terms(prize_deals.Method.CHIPS, {}, {}, abandoned=True)
    flight.refuses(lambda change: prize_deals.make(change, deal, ""), "is a flight", reason="Sample reason")
    flight.refuses(lambda change: ending.finish_by_chips(change, {}), "is a flight")
    flight.bust(bo)
    assert flight.event.is_running and floor_screen(flight).players.last_in is None
    flight.refuses(ending.finish, "Day 1A is a flight, and ends when its players bag.")
    flight.refuses(ending.award_seats, "is a flight")
    flight.refuses(flight.on(flight.seated()[0], desk.cancel, "removed"), "Bag their chips instead.")


def test_a_flight_has_no_bubble():
    flight, other = Days(buy_in=10_000, entry_levels=0, table_size=2, rules={"floor.devices_away": True}).flights
    start(flight, 6)
    other.add_crowd(14)
    paid = len(field.summary(flight.event).prizes)
    assert 2 < paid < 5
    while len(seated := flight.seated()) > paid:
        assert floor_screen(flight).tables.bubble in (None, "")
        flight.bust(seated[0])
    assert not flight.event.announcement


def test_a_bust_reads_as_out_in_its_flight():
    days = Days(buy_in=10_000)
    flight, _ = days.flights
    start(flight, 3)
    flight.bust(ada := flight.seated()[0])
    director = Visitor(days.director)
    for route, *args in (("results",), ("print",), ("entry-sheet", ada.pk)):
        page = director.page(route, flight.code, *args).text
        assert "Out in day 1A" in page and "3rd" not in page and "To play for" not in page
    assert exported.results(flight.event)[1][0][0] == "Out in day 1A"


def test_floor_desk_and_report_show_the_one_pool_and_the_flights_own_part():
    days = Days(buy_in=10_000, fee=1_000)
    first, second = days.flights
    for night in (first, second):
        plan = night.event.prize_plan.model_copy(update={"guarantee": Decimal(1_000)})
        night.do(lambda change, plan=plan: events.edit_part(change, "prize_plan", plan, "prizes") or "")
    start(first, 3)
    second.add_crowd(4)

    report = report_page(first.event, first.now, decimal_comma=False)
    books = report["accounts"]
    assert (books.money_in, books.money_out, books.to_pool, books.fees) == (33_000, 33_000, 30_000, 3_000)
    assert report["pool_by_day"] == [("Day 1A", 30_000), ("Day 1B", 40_000), ("From the house, to the prizes", 30_000)]
    for route in ("floor", "desk"):
        page = Visitor(days.director).page(route, second.code).text
        assert "<dd>$1,000</dd>" in page and "<dt>From day 1B</dt><dd>$400</dd>" in page


def test_a_flights_last_two_tables_make_no_final_table():
    flight, _ = Days(table_size=4, entry_levels=0).flights
    start(flight, 5)
    flight.bust(flight.seated()[0])
    assert flight.suggestion().plan.kind is PlanKind.BREAK
