from datetime import timedelta
from functools import partial

from tests.api.program import Program
from tests.factories import Night
from tests.races.race import race
from tournaments.events.services import clock
from tournaments.models import Action
from tournaments.tokens import new_token


def a_tap_is_retried_while_it_is_still_running(night, tries):
    key = new_token()

    def add_a_minute():
        return night.attempt(lambda change: tries.append(change) or clock.shift(change, 60, 0), key=key)

    return race(add_a_minute, add_a_minute)


def test_one_request_key_sent_twice_at_once_acts_once_and_both_get_its_outcome():
    night, tries = Night.playing(2), []
    first, retry = a_tap_is_retried_while_it_is_still_running(night, tries)
    assert first.ok
    assert (len(tries), retry) == (1, first)
    assert night.event.clock.remaining == timedelta(minutes=16)
    assert night.event.log.filter(action=Action.CLOCK_SHIFTED).count() == 1


def test_without_the_lock_the_retry_does_the_work_again_and_is_rolled_back(no_lock):
    night, tries = Night.playing(2), []
    first, retry = a_tap_is_retried_while_it_is_still_running(night, tries)
    assert (len(tries), retry) == (2, first)
    assert night.event.log.filter(action=Action.CLOCK_SHIFTED).count() == 1


def a_program_sends_one_key_to(*nights):
    program = Program(nights[0].venue)
    program.read(f"/events/{nights[0].code}/entries")  # loads the API
    sends = [partial(program.send, f"/events/{night.code}/entries", key="1", name="Sample guest") for night in nights]
    return race(*sends, held_before='INSERT INTO "?tournaments_entry')


def test_a_programs_key_sent_twice_at_once_adds_one_entry():
    night = Night.playing(2, now=None)
    first, retry = a_program_sends_one_key_to(night, night)
    assert (first.status_code, retry.status_code, retry.json()) == (201, 201, first.json())
    assert night.event.entries.count() == night.venue.organisation.players.count() == 3


def test_a_programs_key_sent_to_two_events_at_once_is_refused_by_the_second():
    night = Night(now=None)
    other = Night(venue=night.venue, now=None)
    first, second = a_program_sends_one_key_to(night, other)
    assert (first.status_code, second.status_code, second.json()["code"]) == (201, 409, "key_reused")
    assert (other.event.entries.count(), night.venue.organisation.players.count()) == (0, 1)
