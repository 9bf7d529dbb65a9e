import pytest

from tables.desk.services import desk
from tests.factories import Night
from tournaments.events.services import clock, schedule

pytestmark = pytest.mark.django_db


def late(change):
    return desk.sign_up(change, "phone", "Sample late")


def override(*, is_open):
    return lambda change: schedule.override_entry(change, is_open=is_open)


@pytest.mark.parametrize(("through_break", "minutes"), [(True, 70), (False, 60)])
def test_entry_closes_on_time_even_if_no_worker_noticed(through_break, minutes):
    night = Night.at_tables({1: 2}, entry_through_break=through_break)
    night.catch_up(minutes=minutes, seconds=-1)
    assert night.event.entry_open
    night.wait(seconds=1)
    assert night.refused(late).message == "Entry has closed."


def test_with_no_late_entry_it_closes_at_the_start():
    Night.at_tables({1: 2}, entry_levels=0).refuses(late, "Entry has closed")


def test_moving_the_clock_back_opens_it_again():
    night = Night.at_tables({1: 2})
    night.catch_up(minutes=71)
    night.do(lambda change: clock.jump(change, 3, 5))
    assert night.event.entry_open


def test_opening_it_after_its_close_needs_a_reason_and_lasts():
    night = Night.at_tables({1: 2}, entry_levels=0)
    night.refuses(override(is_open=True), "Entry has closed")
    assert night.do(override(is_open=True), reason="Late train", overrule=True).logged.reason == "Late train"
    night.catch_up(hours=2)
    assert night.event.entry_open


def test_closing_it_early_and_opening_it_again_keeps_the_schedule():
    night = Night.at_tables({1: 2})
    night.do(override(is_open=False))
    night.refuses(override(is_open=False), "already closed")
    night.do(override(is_open=True))
    night.catch_up(minutes=70)
    assert not night.event.entry_open
