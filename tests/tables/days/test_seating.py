from datetime import timedelta

import pytest

from rules_engine.room.seating import Spot
from tables.days.services import draw, opening
from tables.dealer.services import seats_mode
from tables.desk.services import desk
from tables.floor.selectors import timers
from tables.floor.services import ending, removals
from tables.seating.services import floor_plan, seats, tables
from tests.days import Days, alone, bag_up, draw_day, open_day
from tests.factories import Night
from tests.floor_screen import floor_screen
from tests.tables.days.flights import CLOSED, chips_agree, drawn, enter, entry, play, spots, stacks, two_flights
from tests.watching import Watcher
from tests.web import Visitor
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.models import Day, Entry, Event

pytestmark = pytest.mark.django_db


@pytest.mark.soak
def test_the_floor_is_led_from_the_bags_to_the_start_and_every_screen_is_told():
    days, watcher = Days(**CLOSED), Watcher()
    (first, second), [later] = days.flights, days.later

    def progress():
        for night in (first, later):
            watcher.check(night.event, first.now)
        return floor_screen(later).progress

    play(first, ["Cy"], {"Ann": 10_000, "Bo": 20_000})
    assert [one.bags for one in progress().awaiting.earlier] == [2, None]
    play(second, [], {"Ann": 15_000, "Di": 5_000})
    assert progress().awaiting.resumes.startswith("level 1")
    draw_day(later)
    assert (progress().awaiting.drawn.players, floor_screen(later).progress.awaiting.drawn.surrendered) == (3, 1)
    opened = open_day(later)
    assert progress().clock_controls[0].label == "Start day 2"
    assert later.undo(opened).ok and progress().awaiting.drawn
    open_day(later)
    later.do(clock.resume)
    later.do(clock.pause)
    assert progress().clock_controls[0].label == "Resume"


@pytest.mark.soak
def test_tables_are_added_for_more_bags_than_were_planned_for_and_are_even():
    days = Days(table_size=4, capacity=8, **CLOSED)
    for flight in days.flights:
        play(flight, [], {f"Player {flight.code} {number}": 10_000 for number in range(5)})
    [later] = days.later
    assert "1 table was added" in draw_day(later).message
    open_day(later)
    assert sorted(later.counts().values()) == [3, 3, 4] and later.suggestion() is None


def test_a_table_that_is_in_use_stops_the_opening_and_only_its_players_are_drawn_again():
    [later] = two_flights(table_size=2).later
    draw_day(later)
    published = drawn()
    busy = published["Bo"][0]
    other = Night(venue=later.venue, now=later.now - timedelta(hours=9), name="Sample side event")
    typed = dict(zip(other.add_crowd(2), (Spot(busy, 1), Spot(busy, 2)), strict=True))
    other.do(
        lambda change: floor_plan.set_tables(change, dict(other.event.tables.values_list("number", "size")) | {busy: 9})
    )
    other.do(lambda change: seats.draw(change, everyone=True, typed=typed))

    later.refuses(opening.open_day, f"Table {busy} is in use by Sample side event")
    assert floor_screen(later).progress.awaiting.drawn.lost.players == 2
    alone(later, draw.use_free_seats)
    open_day(later)
    kept = {name for name, spot in spots(later).items() if spot == published[name]}
    assert kept == {name for name, (table, _) in published.items() if table != busy}
    assert list(later.counts().values()) == [2, 2]


@pytest.mark.soak
def test_a_seat_that_has_been_blocked_since_the_draw_is_drawn_again():
    [later] = two_flights().later
    draw_day(later)
    published = drawn()
    later.do(lambda change: tables.block_seat(change, *published["Bo"], blocked=True))
    later.refuses(opening.open_day, "is blocked")
    alone(later, draw.use_free_seats)
    assert [name for name, spot in drawn().items() if spot != published[name]] == ["Bo"]


@pytest.mark.soak
def test_a_day_that_takes_entries_seats_its_own_beside_the_bags():
    days = two_flights(entry_levels=6)
    [later] = days.later
    Day.objects.filter(event=later.event_id).update(takes_entries=True)
    Event.objects.filter(pk=later.event_id).update(entry_open=True)
    enter(later, "Cy", "Jo")
    opened = open_day(later)
    assert (stacks(later)["Cy"], stacks(later)["Jo"]) == (10_000, 10_000) and chips_agree(later)
    assert later.event.entry_open and field.summary(later.event).entries == 12

    assert later.undo(opened).ok
    assert [one.name for one in field.unseated(later.event)] == ["Cy", "Jo"] and not later.seated()


@pytest.mark.soak
def test_one_bag_alone_wins():
    days = Days(1, buy_in=10_000, **CLOSED)
    play(days.flights[0], ["Bo"], {"Ann": 20_000})
    [later] = days.later
    open_day(later)
    if later.event.is_running:
        later.do(ending.finish)
    assert (entry(later, "Ann").place, entry(later, "Ann").prize) == (1, 20_000)


def test_somebody_who_has_not_come_is_blinded_off_whatever_the_house_does_with_no_shows():
    days = Days(1, rules={"entries.no_shows": "removed", "floor.absent_minutes": 10}, **CLOSED)
    [flight], [later] = days.flights, days.later
    enter(flight, "Ann", "Bo")
    absent = flight.sign_up("Cy")
    flight.draw()
    flight.do(clock.start)
    bag_up(flight)
    open_day(later)
    later.do(clock.resume)
    later.do(later.tap(later.spot(absent).table, seats_mode.set_presence, absent.pk, here=False))
    later.catch_up(minutes=30)

    assert timers.running(later.event, later.now) == []
    later.refuses(later.on(absent, removals.no_show, None), "played on an earlier day")
    later.refuses(later.on(absent, desk.cancel, Entry.Why.REMOVED), "played on an earlier day")


def test_the_floor_finds_a_seat_by_name_and_prints_the_draw_before_the_day_is_open():
    days = two_flights()
    [later], staff = days.later, Visitor(days.director)
    draw_day(later)
    table, seat = drawn()["Ann"]
    found = staff.page("floor-find", later.code, q="an").text
    assert f"21,000 from day 1B: table {table} seat {seat}" in found and "9,000 from day 1A, surrendered" in found
    assert f"Table {table}" in staff.page("day-draw", later.code, by="table").text
