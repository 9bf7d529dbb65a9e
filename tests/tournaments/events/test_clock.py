from datetime import timedelta

import pytest

from rules_engine.structure.blinds import Level, Structure
from tables.core.services.act import advance_due
from tests.factories import EVENING, Night
from tournaments.events.selectors.timeline import timeline
from tournaments.events.services import clock
from tournaments.models import Action

pytestmark = pytest.mark.django_db


MINUTE = timedelta(minutes=1)
STEEP = Level(small_blind=500, big_blind=1_000, minutes=5)


@pytest.fixture
def night():
    return Night.at_tables({1: 2})


def reading(night):
    now = night.event.clock.at(night.now)
    return now.stage, now.remaining / MINUTE


def replacing(index):
    def work(change):
        stages = list(change.event.structure.stages)
        stages[index] = STEEP
        return clock.edit_structure(change, Structure(stages=stages))

    return work


def test_the_clock_starts_once_and_only_after_the_draw():
    night = Night()
    night.add_crowd(2)
    night.refuses(clock.start, "Draw seats first")
    night.draw()
    night.refuses(clock.pause, "has not started")
    night.do(clock.start)
    night.refuses(clock.start, "already started")


def test_nothing_falls_due_while_it_is_paused(night):
    night.wait(minutes=5)
    night.do(clock.pause)
    night.catch_up(hours=3)
    assert (night.event.next_due_at, night.logged(Action.STAGE_BEGAN)) == (None, [])
    night.refuses(clock.pause, "already paused")
    night.do(clock.resume)
    assert night.event.next_due_at == night.now + 10 * MINUTE


def test_time_can_be_added_and_taken(night):
    night.do(lambda change: clock.shift(change, 300, 0))
    assert reading(night) == (0, 20)
    night.do(lambda change: clock.shift(change, -3_600, 0))
    assert reading(night) == (1, 15)


def test_a_tap_meant_for_a_level_that_has_ended_is_refused(night):
    night.catch_up(minutes=15)
    night.refuses(lambda change: clock.shift(change, 60, 0), "moved on to level 2")
    night.refuses(lambda change: clock.jump(change, 1, 0), "moved on to level 2")


def test_a_jump_starts_the_level_in_full(night):
    night.wait(minutes=4)
    assert night.do(lambda change: clock.jump(change, 5, 0)).message == "Level 5 starts now."
    assert reading(night) == (5, 15)
    night.refuses(lambda change: clock.jump(change, 99, 5), "no such level")


def test_editing_later_levels_never_moves_the_current_one(night):
    night.catch_up(minutes=20)
    night.do(replacing(2))
    assert reading(night) == (1, 10)
    night.refuses(replacing(1), "Level 2 has already begun")
    night.catch_up(minutes=11)
    assert reading(night) == (2, 4)


def test_an_edit_can_be_undone_until_its_level_begins(night):
    assert night.undo(night.do(replacing(1))).ok
    assert night.event.structure.stages[1].big_blind == 100
    edit = night.do(replacing(1))
    night.catch_up(minutes=16)
    assert "Level 2 has already begun" in night.undo(edit).message


def test_after_an_outage_each_level_is_logged_once_at_its_own_time(night):
    night.catch_up(minutes=72)
    advance_due(night.now)
    began = [((logged.at - EVENING) / MINUTE, logged.data["name"]) for logged in night.logged(Action.STAGE_BEGAN)]
    assert began == [(15, "Level 2"), (30, "Level 3"), (45, "Level 4"), (60, "Break"), (70, "Level 5")]
    assert [logged.at for logged in night.logged(Action.ENTRY_CLOSED)] == [EVENING + 70 * MINUTE]
    assert reading(night) == (5, 13)


def test_even_a_refused_request_first_records_what_was_due_in_nobodys_name(night):
    night.wait(minutes=16)
    night.refused(clock.resume, reason="Sample reason")
    [began] = night.logged(Action.STAGE_BEGAN)
    assert (began.staff, began.reason) == (None, "")


def test_past_the_last_level_the_blinds_double(night):
    night.do(lambda change: clock.jump(change, 23, 0))
    night.catch_up(minutes=31)
    stage = timeline(night.event, night.now)["stages"][0]
    assert (stage["name"], stage["blinds"]) == ("Level 22", "80,000 / 160,000")


def test_a_clock_left_running_for_a_year_does_not_fill_the_log(night):
    night.catch_up(days=365)
    assert len(night.logged(Action.STAGE_BEGAN)) == 30
    assert night.now < night.event.next_due_at <= night.now + 15 * MINUTE


def test_browsers_get_times_from_the_anchor(night):
    night.catch_up(minutes=20)
    seen = timeline(night.event, night.now)
    assert (seen["state"], seen["since"], seen["entry_closes"]) == ("running", EVENING.timestamp() * 1000, 4_200_000)
    assert [seen["stages"][0][key] for key in ("name", "ends", "break_starts")] == ["Level 2", 1_800_000, 3_600_000]


@pytest.mark.parametrize(
    "work", [clock.pause, lambda change: clock.shift(change, 600, 0), lambda change: clock.jump(change, 6, 0)]
)
def test_undo_puts_the_clock_where_it_would_have_been(night, work):
    night.wait(minutes=5)
    changed = night.do(work)
    night.wait(minutes=2)
    assert night.undo(changed).ok
    assert (reading(night), night.event.entry_open) == ((0, 8), True)


def test_clock_changes_are_undone_last_first(night):
    paused = night.do(clock.pause)
    night.do(clock.resume)
    assert "Undo this first: The clock was resumed" in night.undo(paused).message


def test_the_start_can_be_undone_until_a_hand_is_played():
    night = Night.at_tables({1: 3}, start=False)
    assert night.undo(night.do(clock.start)).ok
    assert (night.event.status, night.table(1).positions.dealt) == ("drawn", False)
    started = night.do(clock.start)
    night.next_hand(1)
    assert "too late" in night.undo(started).message
