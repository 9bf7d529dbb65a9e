"""The server's own clock is set back."""

from datetime import timedelta

import pytest

from config.beat import Every
from config.celery import app
from tables.floor.selectors import timers
from tables.live import fragments
from tables.models import EventPulse, Pulse
from tables.operations.selectors.outages import in_service_since, unanswered
from tables.operations.services import outages
from tests.factories import EVENING, Night
from tournaments.core import topics
from tournaments.core.filters import epoch
from tournaments.events.selectors import windows
from tournaments.events.selectors.timeline import timeline
from tournaments.events.services import clock
from tournaments.models import Action, Event, Penalty

pytestmark = pytest.mark.django_db
HOUR = timedelta(hours=1)


def beat(night):
    outages.beat(Pulse.Part.SERVER, night.now)


def play(night, **time):
    """Time passes with the server up."""
    beat(night)
    night.wait(**time)
    Pulse.objects.update(at=night.now)
    beat(night)
    night.catch_up()


def set_clock(night, by):
    night.now += by
    beat(night)
    night.catch_up()


def reading(night):
    read = night.event.clock.at(night.now)
    return read.stage, read.remaining


def floor(night):
    return fragments.render(topics.floor(night.event_id), night.now)


@pytest.mark.parametrize("by", [timedelta(seconds=30), HOUR, timedelta(days=9_000)])
def test_play_keeps_its_place_and_goes_on_from_it_and_the_floor_is_told_once(by):
    night = Night.playing(3)
    play(night, minutes=50)
    before, played = reading(night), night.event.played_by(night.now)
    due_in = night.event.next_due_at - night.now
    assert before[0] > 0

    set_clock(night, -by)
    assert (reading(night), night.event.played_by(night.now)) == (before, played)
    assert night.event.next_due_at == night.now + due_in
    assert in_service_since(night.now) <= night.now
    play(night, seconds=due_in.total_seconds())
    assert night.event.announced_stage == before[0] + 1
    assert len(night.logged(Action.STAGE_BEGAN)) == before[0] + 1

    [told], [notice] = night.logged(Action.TIME_WENT_BACK), unanswered(night.event)
    assert f"The server's clock went back by {told.data['length']}" in floor(night)
    night.refuses(lambda change: outages.give_back(change, notice.pk), "no time to give back")
    night.do(lambda change: outages.dismiss(change, notice.pk))
    assert "went back" not in floor(night)


def test_a_tap_that_comes_before_anything_has_noticed_finds_play_where_it_was():
    night = Night.playing(3)
    play(night, minutes=50)
    before = reading(night)
    night.now -= HOUR
    assert timeline(night.event, night.now)["stages"][0]["index"] == before[0]
    night.do(clock.pause)
    set_clock(night, timedelta(0))
    assert reading(night) == before
    assert [(told.data["length"], told.staff) for told in night.logged(Action.TIME_WENT_BACK)] == [("1 h", None)]


def test_data_that_has_no_pulse_yet_keeps_its_level():
    night = Night.playing(3)
    night.catch_up(minutes=50)
    stage = night.event.announced_stage
    EventPulse.objects.all().delete()
    set_clock(night, -timedelta(minutes=40))
    night.do(clock.pause)
    assert (reading(night)[0], len(night.logged(Action.TIME_WENT_BACK))) == (stage, 1)


def test_a_paused_clock_stays_and_changes_from_before_are_undone_to_the_right_place():
    night, untouched = Night.playing(3), Night.playing(3)
    play(night, minutes=30)
    paused = night.do(clock.pause)
    before = reading(night)
    play(night, minutes=15)
    set_clock(night, -HOUR)
    set_clock(night, -HOUR)
    assert reading(night) == before
    assert night.undo(paused).ok
    untouched.now = night.now
    assert reading(night) == reading(untouched) != before


def test_entry_and_the_waitlist_stay_closed_and_the_time_limit_comes_when_it_would_have():
    rules = {"entries.closes_minutes": 30, "entries.waitlist_minutes": 20}
    night = Night.playing(3, rules=rules, time_limit_minutes=60)
    play(night, minutes=50)
    set_clock(night, -HOUR)
    assert (night.event.entry_open, night.event.waitlist_open, night.logged(Action.ENTRY_OPENED)) == (False, False, [])
    assert windows.time_up_at(night.event) == night.now + timedelta(minutes=10)


def test_a_call_and_a_timed_penalty_keep_the_time_that_they_had_left():
    night = Night.at_tables({1: 3}, capacity=3, rules={"entries.call_minutes": 10})
    night.sign_up("Sample alternate")
    night.bust(night.at(1, 1))
    ends_at = night.now + timedelta(minutes=9)
    penalty = Penalty.objects.create(entry=night.at(1, 2), kind="minutes", amount=9, at=night.now, ends_at=ends_at)
    play(night, minutes=4)
    set_clock(night, -HOUR)
    penalty.refresh_from_db()
    assert [timer.due_at - night.now for timer in timers.running(night.event, night.now)] == [timedelta(minutes=6)]
    assert penalty.ends_at - night.now == timedelta(minutes=5)


def test_a_small_step_across_a_level_and_the_close_of_entry_undoes_neither_and_bothers_nobody():
    night = Night.playing(3, entry_levels=1, entry_through_break=False)
    play(night, seconds=reading(night)[1].total_seconds() + 1)
    set_clock(night, -timedelta(seconds=3))
    assert timeline(night.event, night.now)["stages"][0]["name"] == "Level 2"
    night.do(clock.pause)
    assert (reading(night)[0], night.event.entry_open, night.event.outages.count()) == (1, False, 0)


@pytest.mark.parametrize("given_back_first", [True, False])
def test_a_jump_forward_that_is_put_right_is_given_back_with_its_limits(given_back_first):
    night = Night.playing(3, rules={"entries.closes_minutes": 30}, time_limit_minutes=60)
    play(night, minutes=25)
    before = reading(night)
    set_clock(night, 24 * HOUR)
    [jump] = night.event.outages.all()
    steps = [
        lambda: night.do(lambda change: outages.give_back(change, jump.pk)),
        lambda: set_clock(night, -24 * HOUR),
    ]
    done = [step() for step in (steps if given_back_first else reversed(steps))]
    event = night.event
    assert (reading(night), event.started_at, event.entry_open, event.time_up) == (before, EVENING, True, False)
    if not given_back_first:
        assert night.undo(done[-1]).ok
        assert night.event.started_at == EVENING - 24 * HOUR


def test_a_setback_that_is_put_right_costs_the_time_limit_nothing():
    night = Night.playing(3, time_limit_minutes=60)
    play(night, minutes=25)
    before = reading(night)
    set_clock(night, -HOUR)
    set_clock(night, HOUR)
    jump = night.event.outages.latest("pk")
    night.do(lambda change: outages.give_back(change, jump.pk))
    assert (reading(night), night.event.started_at, night.event.time_up) == (before, EVENING, False)


def test_reservations_lapse_at_the_right_time_after_a_wrong_date():
    night = Night(starts_at=EVENING + 3 * HOUR, lapse_at=EVENING + 2 * HOUR)
    set_clock(night, 24 * HOUR)
    assert night.event.lapse == Event.Lapse.DONE
    set_clock(night, -24 * HOUR)
    night.sign_up("Sample unpaid")
    play(night, hours=2)
    assert (night.event.lapse, night.event.outages.count()) == (Event.Lapse.ASKING, 0)


def test_beat_does_not_wait_for_the_clock_to_catch_up():
    sweep = app.conf.beat_schedule["sweep"]["schedule"]
    assert sweep.is_due(sweep.now() + HOUR).is_due
    assert not Every(600).is_due(sweep.now()).is_due


def test_a_long_pause_is_counted_from_when_it_began():
    night = Night.playing(3)
    night.do(clock.pause)
    play(night, minutes=2)
    set_clock(night, -HOUR)
    assert f'data-since="{epoch(night.now - timedelta(minutes=2))}"' in floor(night)
