from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.errors import Refusal
from rules_engine.structure.blinds import Break, Level, Structure
from rules_engine.structure.clock import Clock

START = datetime(2027, 3, 5, 19, 0, tzinfo=UTC)
MINUTE = timedelta(minutes=1)
STRUCTURE = Structure(
    stages=(
        Level(small_blind=25, big_blind=50, minutes=20),
        Break(minutes=10),
        Level(small_blind=50, big_blind=100, minutes=15),
    )
)
RUNNING = Clock.ready(STRUCTURE).resumed(START)


def after(minutes):
    return START + minutes * MINUTE


def reading(clock, minutes):
    now = clock.at(after(minutes))
    return now.stage, now.remaining / MINUTE


@pytest.mark.parametrize(
    ("minutes", "expected"), [(0, (0, 20)), (19, (0, 1)), (20, (1, 10)), (31, (2, 14)), (45, (3, 15)), (76, (5, 14))]
)
def test_the_reading_follows_from_the_time(minutes, expected):
    assert reading(RUNNING, minutes) == expected


def test_a_paused_clock_stands_and_resumes_where_it_stood():
    paused = RUNNING.paused(after(5))
    assert reading(paused, 500) == (0, 15)
    assert paused.starts_at(1) is None
    assert reading(paused.resumed(after(500)), 501) == (0, 14)


def test_pausing_or_resuming_twice_is_refused():
    with pytest.raises(Refusal, match="already paused"):
        RUNNING.paused(after(1)).paused(after(2))
    with pytest.raises(Refusal, match="already running"):
        RUNNING.resumed(after(1))


def test_setting_the_machines_clock_back_adds_no_time():
    assert reading(RUNNING, -60) == (0, 20)


def test_time_is_added_to_the_current_stage_only():
    longer = RUNNING.shifted(5 * MINUTE, after(10))
    assert (reading(longer, 10), reading(longer, 25)) == ((0, 15), (1, 10))


def test_taking_more_than_is_left_starts_the_next_stage_in_full():
    assert reading(RUNNING.shifted(-30 * MINUTE, after(10)), 10) == (1, 10)


def test_running_down_carries_into_the_next_stage():
    assert reading(RUNNING.paused(after(19)).run_down(2 * MINUTE, after(40)), 90) == (1, 9)


def test_a_level_cannot_be_made_endless():
    with pytest.raises(Refusal, match="600 minutes"):
        RUNNING.shifted(590 * MINUTE, START)


def test_a_jump_starts_the_stage_in_full_and_leaves_a_paused_clock_paused():
    assert reading(RUNNING.jumped(2, after(3)), 4) == (2, 14)
    assert reading(RUNNING.paused(after(3)).jumped(2, after(3)), 9) == (2, 15)


@pytest.mark.parametrize("stage", [-1, 4])
def test_a_jump_out_of_the_structure_is_refused(stage):
    with pytest.raises(Refusal, match="no such level"):
        RUNNING.jumped(stage, START)


@given(st.integers(0, 10**7), st.integers(0, 10**7))
def test_reading_the_clock_does_not_change_it(first, second):
    middle, end = START + timedelta(seconds=first), START + timedelta(seconds=first + second)
    assert RUNNING.at(middle).at(end) == RUNNING.at(end)


@given(st.integers(1, 500))
def test_a_stage_starts_exactly_when_it_was_said_to(stage):
    moment = RUNNING.starts_at(stage)
    assert RUNNING.at(moment).stage == stage
    assert RUNNING.at(moment - timedelta(microseconds=1)).stage == stage - 1
