"""No table deals before a later day starts, and a bag can be corrected until its player's first hand."""

import pytest

from tables.dealer.services import seats_mode
from tables.seating.services import tables
from tests.days import alone, draw_day, open_day
from tests.dealer import Dealer
from tests.tables.bagging.evenings import Screens
from tests.tables.days.flights import bag_of, chips_agree, drawn, entry, stacks, two_flights
from tests.tables.days.test_corrections import WHY, recount
from tests.tablet import Tablet
from tests.web import Visitor
from tournaments.events.services import clock

pytestmark = pytest.mark.django_db


@pytest.fixture
def day():
    """Open and not started, at one table."""
    days = two_flights()
    [later] = days.later
    later.opened = open_day(later)
    [later.number] = later.counts()
    later.recount = lambda chips: recount(bag_of(days.flights[0], "Bo"), chips)
    return later


def test_in_seats_mode_next_hand_waits_for_the_start_and_an_undone_hand_frees_the_bag(day):
    screens = Screens(day)
    assert "data-awaits-start disabled" in screens.tablet(day.number)
    day.refuses(day.tap(day.number, seats_mode.next_hand, day.table(day.number).hand_number), "not started day 2")
    started = day.do(clock.resume)
    assert "data-awaits-start" not in screens.tablet(day.number)

    tablet = Tablet(day, day.number)
    tablet.tell("next-hand")
    day.refuses(day.recount(30_000), "Bo has had a hand", **WHY)
    tablet.says("-")
    day.refuses(day.recount(30_000), "Play has started", sure=False, can_confirm=True, **WHY)
    day.wait(minutes=5)
    day.refuses(day.recount(30_000), "Bo has had a hand", **WHY)

    assert day.undo(started).ok
    assert "data-awaits-start" in screens.tablet(day.number)
    alone(day, day.recount(30_000), sure=False, can_confirm=True, **WHY)


def test_once_a_bag_stands_the_sheet_says_so_and_offers_the_stack_until_its_player_is_out(day):
    floor, bo = Visitor(day.director), entry(day, "Bo")
    assert "Correct the bag" in floor.page("entry-sheet", day.code, bo.pk).text
    day.do(clock.resume)
    day.next_hand(day.number)
    day.refuses(day.recount(30_000), "open their sheet and tap the bag", **WHY)
    shown = floor.page("entry-sheet", day.code, bo.pk).text
    assert "so the bag stands" in shown and "Correct the stack" in shown and "Correct the bag" not in shown
    day.bust(bo)
    assert "so the bag stands" not in floor.page("entry-sheet", day.code, bo.pk).text


def test_in_action_mode_an_early_deal_is_questioned_and_only_a_deal_that_stands_counts(day):
    Dealer(day, day.number).track()
    tablet = Tablet(day, day.number)
    tablet.says(">")
    [line] = tablet.listed
    assert line.is_question and "not started day 2" in line.message
    tablet.says("-")
    day.do(clock.resume)
    day.wait(minutes=8)
    tablet.says(">")
    day.refuses(day.recount(30_000), "Bo has had a hand", **WHY)
    tablet.says("-")
    alone(day, day.recount(30_000), **WHY)
    assert stacks(day)["Bo"] == 30_000


@pytest.mark.soak
def test_a_halted_table_or_a_stopped_clock_keeps_the_bag_open_and_tracking_later_does_not(day):
    day.do(clock.resume)
    day.do(clock.pause)
    day.wait(minutes=1)
    day.do(lambda change: tables.hold(change, day.number, held=True))
    day.do(clock.resume)
    day.wait(minutes=9)
    alone(day, day.recount(30_000), **WHY)
    day.do(lambda change: tables.hold(change, day.number, held=False))
    Dealer(day, day.number).track()
    day.refuses(day.recount(29_000), "Bo has had a hand", **WHY)


@pytest.mark.soak
def test_a_hand_from_a_tablet_that_was_out_of_touch_is_entered_before_the_start(day):
    tablet = Tablet(day, day.number).cut_off()
    tablet.tell("next-hand")
    tablet.come_back()
    assert tablet.listed == ()
    day.refuses(day.recount(30_000), "Bo has had a hand", **WHY)


def test_a_correction_is_undone_overnight_and_on_the_day_until_the_first_hand():
    days = two_flights()
    first, [later] = days.flights[0], days.later
    draw_day(later)
    published, slip = drawn(), bag_of(first, "Ann")
    assert first.undo(alone(first, recount(slip, 29_000), **WHY)).ok
    assert (bag_of(first, "Ann"), bag_of(first, "Ann").fate, drawn()) == (slip, "surrendered", published)
    assert chips_agree(first)

    open_day(later)
    before = stacks(later)
    earlier = alone(later, recount(slip, 29_000), **WHY)
    last = alone(later, recount(bag_of(first, "Ann"), 28_000), **WHY)
    assert "corrected or voided since" in later.undo(earlier).message
    assert later.undo(last).ok and later.undo(earlier).ok
    assert (stacks(later), bag_of(first, "Ann")) == (before, slip) and chips_agree(later)

    corrected = alone(later, recount(slip, 29_000), **WHY)
    later.do(clock.resume)
    later.next_hand(*later.counts())
    assert "Ann has had a hand" in later.undo(corrected).message
