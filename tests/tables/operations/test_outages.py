from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection

from tables.live import fragments
from tables.models import Outage, Pulse
from tables.operations import health
from tables.operations.services import outages
from tests.factories import EVENING, Night
from tests.web import Visitor
from tournaments.core import topics
from tournaments.core.durations import in_words
from tournaments.events.services import clock
from tournaments.models import Action, Event

pytestmark = pytest.mark.django_db


def beat(night):
    outages.beat(Pulse.Part.SERVER, night.now)


def serve_until(night, **time):
    """Time passes with the server up."""
    beat(night)
    night.wait(**time)
    Pulse.objects.update(at=night.now)


def go_down(night, **time):
    beat(night)
    night.wait(**time)
    beat(night)
    night.catch_up()
    return night.event.outages.order_by("pk").last()


def reading(night):
    read = night.event.clock.at(night.now)
    return read.stage, read.remaining


def floor(night):
    return fragments.render(topics.floor(night.event_id), night.now)


def give_back(outage):
    return lambda change: outages.give_back(change, outage.pk)


@pytest.mark.parametrize("minutes", [2, 9, 40, 3 * 24 * 60])
def test_giving_the_time_back_puts_the_clock_where_it_was_across_any_levels(minutes):
    night = Night.playing(3)
    serve_until(night, minutes=7)
    night.do(lambda change: clock.shift(change, 60 * (minutes == 40) * 20 + 1, 0))
    before = reading(night)
    outage = go_down(night, minutes=minutes)
    assert f"Floorcall was down for {in_words(minutes * 60)}" in floor(night)

    night.do(give_back(outage))
    assert reading(night) == before
    assert "Floorcall was down" not in floor(night)
    night.refuses(give_back(outage), "already dealt with")


def test_giving_it_back_opens_entry_again_and_can_be_undone():
    night = Night.playing(3, entry_levels=1)
    outage = go_down(night, minutes=40)
    after = reading(night)
    assert not night.event.entry_open
    given = night.do(give_back(outage))
    assert night.event.entry_open

    assert night.undo(given).ok
    assert (reading(night), night.event.entry_open) == (after, False)
    assert "Give back 40 min" in floor(night)


def test_a_pause_that_gets_in_before_the_first_pulse_does_not_hide_the_lost_time():
    night = Night.playing(3)
    serve_until(night, minutes=10)
    before = reading(night)
    night.wait(minutes=8)
    night.do(clock.pause)
    night.wait(seconds=2)
    beat(night)
    night.do(give_back(Outage.objects.get()))
    assert (reading(night), night.event.clock.running) == (before, False)


def test_a_paused_clock_lost_nothing_and_the_notice_is_dismissed():
    night = Night.playing(3)
    night.do(clock.pause)
    outage, before = go_down(night, minutes=5), reading(night)
    assert "so it lost nothing" in floor(night)
    night.refuses(give_back(outage), "no time to give back")
    night.do(lambda change: outages.dismiss(change, outage.pk))
    assert ("Floorcall was down" in floor(night), reading(night)) == (False, before)


def test_only_a_long_silence_in_a_running_event_is_an_outage_and_only_its_own_floor_answers():
    night, other, later = Night.playing(3), Night.playing(3), Night()
    assert go_down(night, seconds=10) is None
    outage = go_down(night, minutes=1)
    beat(night)
    assert (Outage.objects.count(), later.event.outages.count()) == (2, 0)
    other.now = night.now
    other.refuses(give_back(outage), "already dealt with")


@pytest.mark.parametrize("noticed", ["never down", "before the timer is seen", "not yet"])
def test_a_call_that_ran_out_in_even_a_short_outage_asks_the_floor(noticed):
    night = Night.at_tables({1: 3}, capacity=3, rules={"floor.automatic_timers": True, "entries.call_minutes": 10})
    night.add_many(2)
    night.bust(night.at(1, 1))
    serve_until(night, minutes=9, seconds=50)
    if noticed == "never down":
        serve_until(night, seconds=20)
    else:
        night.wait(seconds=20)
    if noticed == "before the timer is seen":
        beat(night)
    night.catch_up()
    assert night.names("waiting") == ([] if noticed == "never down" else ["Player 5"])


def test_a_pulse_that_queues_behind_a_rush_of_changes_is_no_outage_on_sqlite(monkeypatch):
    night = Night.playing(3)
    beat(night)
    times = [night.now + timedelta(seconds=seconds) for seconds in (30, 3)]
    monkeypatch.setattr(outages, "timezone", SimpleNamespace(now=times.pop))
    outages.beat(Pulse.Part.SERVER)
    assert Outage.objects.exists() == (connection.vendor == "postgresql")


def test_reservations_that_were_due_to_lapse_in_an_outage_ask_the_floor():
    night = Night(lapse_at=EVENING + timedelta(seconds=10), lapse_automatically=True)
    night.sign_up("Sample unpaid")
    go_down(night, seconds=20)
    assert (night.event.lapse, len(night.logged(Action.LAPSED))) == (Event.Lapse.ASKING, 0)


def test_healthz_reports_a_silent_scheduler_and_a_database_that_cannot_save(monkeypatch):
    def ask():
        response = Visitor().get("/healthz")
        return response.status_code, response.json()["database"], response.json()["scheduler"]

    def fail(*_):
        raise OperationalError("database or disk is full")

    assert ask() == (200, "ok", "down")
    outages.beat(Pulse.Part.SCHEDULER)
    assert ask() == (200, "ok", "ok")
    with monkeypatch.context() as full:
        full.setattr(outages, "beat", fail)
        full.setattr(health, "close_old_connections", lambda: None)  # it would end the test's transaction
        health.watch()
    assert ask() == (503, "not saving", "ok")
    health.watch()
    assert ask() == (200, "ok", "ok")


@pytest.mark.parametrize(("seconds", "words"), [(0, "0 s"), (252, "4 min 12 s"), (3605, "1 h"), (90_000, "1 d 1 h")])
def test_a_length_of_time_in_words(seconds, words):
    assert in_words(seconds) == words
