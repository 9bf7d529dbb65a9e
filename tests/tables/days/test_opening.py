from datetime import timedelta

import pytest

from tables.days.services import draw, opening
from tables.seating.services import seats
from tests.days import Days, alone, draw_day, open_day
from tests.tables.days.flights import (
    CLOSED,
    bag_of,
    chips_agree,
    drawn,
    entry,
    places,
    play,
    spots,
    stacks,
    two_flights,
)
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.models import Entry, Event

pytestmark = pytest.mark.django_db


def test_the_day_opens_as_it_was_drawn_with_one_order_for_those_who_are_out():
    days = two_flights()
    [later] = days.later
    draw_day(later)
    published = drawn()
    assert not later.event.tables.filter(is_open=True).exists()

    open_day(later)
    assert spots(later) == published
    assert stacks(later) == {"Ann": 21_000, "Bo": 31_000, "Hal": 24_000, "Ivy": 15_000}
    # Ed and Cy were each the first out of a flight, so they tie.
    assert places(later) == [(5, "Ann"), (6, "Gus"), (7, "Di"), (8, "Flo"), (9, "Cy"), (9, "Ed")]
    summary = field.summary(later.event)
    assert (summary.entries, summary.left, summary.chips, summary.pool) == (10, 4, 91_000, 100_000)
    assert later.event.is_running and not later.event.clock.running and not later.event.entry_open


@pytest.mark.soak
def test_bags_are_added_together_where_the_house_says_so():
    [later] = two_flights(rules={"days.several_bags": "sum"}).later
    open_day(later)
    assert stacks(later)["Ann"] == 30_000
    assert field.summary(later.event).chips == 100_000 and chips_agree(later)


@pytest.mark.soak
def test_the_clock_resumes_where_the_first_flight_to_stop_did():
    days = Days(**CLOSED)
    play(days.flights[0], [], {"Ann": 10_000, "Bo": 10_000}, minutes=50)
    play(days.flights[1], [], {"Cy": 10_000, "Di": 10_000}, minutes=27)
    [later] = days.later
    open_day(later)
    stopped, resumed = days.flights[1].event.clock, later.event.clock
    assert (resumed.stage, resumed.remaining) == (stopped.stage, stopped.remaining) and resumed.stage > 0
    assert later.event.played == timedelta(minutes=27)


def test_nothing_else_starts_a_day_that_awaits_bags():
    days = Days()
    [later] = days.later
    play(days.flights[0], [], {"Ann": 10_000, "Bo": 10_000})
    later.refuses(draw.draw, "Day 1B must be bagged first")
    later.refuses(opening.open_day, "Day 1B must be bagged first")
    later.refuses(lambda change: seats.draw(change, everyone=True), "has a draw of its own")
    later.refuses(clock.start, "Open it first")
    days.flights[1].refuses(draw.draw, "starts from no bags")


@pytest.mark.soak
def test_a_draw_can_be_withdrawn_or_made_again_until_the_opening():
    days = two_flights()
    [later] = days.later
    draw_day(later)
    first = drawn()
    later.refuses(draw.draw, "already been drawn")
    alone(later, lambda change: draw.draw(change, again=True))
    assert drawn().keys() == first.keys() and drawn() != first
    alone(later, draw.withdraw)
    assert (drawn(), bag_of(days.flights[0], "Ann").fate) == ({}, "")
    later.refuses(opening.open_day, "have not been drawn")
    open_day(later)
    for work in (draw.draw, draw.withdraw, opening.open_day):
        later.refuses(work, "open already")


@pytest.mark.parametrize("rule", ["best", "sum"])
def test_an_undone_opening_leaves_the_flights_as_they_were(rule):
    days = two_flights(rules={"days.several_bags": rule})
    [later] = days.later
    kept = ("pk", "event", "bought_in", "number", "namesake", "status", "chips", "bust_order", "busted_at")
    before = list(Entry.objects.order_by("pk").values_list(*kept))
    opened = open_day(later)
    seated = spots(later), stacks(later), places(later)

    assert later.undo(opened).ok
    assert list(Entry.objects.order_by("pk").values_list(*kept)) == before
    assert all(map(chips_agree, days.flights))
    assert later.event.status == Event.Status.SIGN_UP and not later.event.tables.filter(is_open=True).exists()

    opened = open_day(later)
    assert (spots(later), stacks(later), places(later)) == seated and chips_agree(later)
    later.bust(entry(later, "Bo"))
    assert "Something later depends on that" in later.undo(opened).message
