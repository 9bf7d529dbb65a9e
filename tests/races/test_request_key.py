from datetime import timedelta

import pytest
from django.db import IntegrityError

from tests.factories import Night
from tests.races.race import race
from tournaments.events.services import clock
from tournaments.models import Action
from tournaments.tokens import new_token


def a_tap_is_retried_while_it_is_still_running(night):
    key = new_token()

    def add_a_minute():
        return night.attempt(lambda change: clock.shift(change, 60, 0), key=key)

    return race(add_a_minute, add_a_minute)


def test_one_request_key_sent_twice_at_once_acts_once_and_both_get_its_outcome():
    night = Night.playing(2)
    first, retry = a_tap_is_retried_while_it_is_still_running(night)
    assert first.ok
    assert retry == first
    assert night.event.clock.remaining == timedelta(minutes=16)
    assert night.event.log.filter(action=Action.CLOCK_SHIFTED).count() == 1


def test_without_the_lock_the_retry_does_the_work_again_and_crashes(no_lock):
    night = Night.playing(2)
    with pytest.raises(IntegrityError, match="tournaments_request_pkey"):
        a_tap_is_retried_while_it_is_still_running(night)
