import pytest

from tables.core.services.act import act
from tables.days.services import corrections, draw, opening
from tests.days import draw_day
from tests.races.race import race
from tests.tables.days.flights import bag_of, chips_agree, stacks, two_flights
from tournaments.entries.selectors import field
from tournaments.models import Action


@pytest.fixture
def no_locks(no_lock, no_organisation_lock, no_tournament_lock):
    """The control."""


def tap(night, work, **ask):
    return lambda: act(night.ask(**ask), night.event_id, work, alone=True)


def two_draws():
    [later] = two_flights().later
    return later, race(tap(later, draw.draw), tap(later, draw.draw), held_before='UPDATE "tournaments_bag"')


@pytest.mark.soak
def test_the_bags_are_drawn_once():
    later, (first, second) = two_draws()
    assert (first.ok, second.message) == (True, "Seats have already been drawn.")
    assert len(later.logged(Action.DAY_DRAWN)) == 1


@pytest.mark.soak
def test_without_the_locks_a_second_draw_replaces_the_one_that_was_published(no_locks):
    later, _ = two_draws()
    assert len(later.logged(Action.DAY_DRAWN)) == 2


def two_openings():
    [later] = two_flights().later
    draw_day(later)
    opens = tap(later, opening.open_day)
    return later, race(opens, opens, held_before='INSERT INTO "tournaments_logentry"')


def test_the_bags_come_into_play_once():
    later, (first, second) = two_openings()
    assert (first.ok, second.message) == (True, "This day is open already.")
    assert field.summary(later.event).chips == 91_000 and chips_agree(later)


def test_without_the_locks_the_second_opening_gets_as_far_as_the_seats(no_locks):
    _, (_, second) = two_openings()
    assert not second.ok and "open already" not in second.message


def a_correction_and_the_opening(*, corrects_first):
    days = two_flights()
    first, [later] = days.flights[0], days.later
    draw_day(later)
    bag = bag_of(first, "Bo")
    corrects = tap(first, lambda change: corrections.correct(change, bag.pk, 13_000), reason="Counted again")
    taps = [corrects, tap(later, opening.open_day)]
    outcomes = race(
        *(taps if corrects_first else taps[::-1]),
        held_before='INSERT INTO "tournaments_logentry"|UPDATE "tournaments_bag"',
    )
    return later, outcomes


@pytest.mark.soak
def test_an_opening_that_waited_for_a_correction_seats_the_right_count():
    later, outcomes = a_correction_and_the_opening(corrects_first=True)
    assert all(outcome.ok for outcome in outcomes)
    assert stacks(later)["Bo"] == 13_000 and chips_agree(later)


@pytest.mark.soak
def test_a_correction_that_waited_for_the_opening_is_sent_to_the_later_day():
    later, (_, corrected) = a_correction_and_the_opening(corrects_first=False)
    assert corrected.message == "Day 2 has been opened. Find the player there."
    assert stacks(later)["Bo"] == 31_000 and chips_agree(later)


@pytest.mark.soak
def test_without_the_locks_the_voided_bag_is_the_one_that_plays(no_locks):
    later, _ = a_correction_and_the_opening(corrects_first=True)
    assert stacks(later)["Bo"] == 31_000 and not chips_agree(later)
