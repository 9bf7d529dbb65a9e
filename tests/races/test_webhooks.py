"""A message must not commit behind one with a later id, which the sender may have sent already."""

from django.db import connection

from tables.webhooks.services import noticing
from tests.factories import Night
from tests.races.race import race
from tests.webhooks.receiver import add
from tournaments.events.services import clock


def steps_of_two_events_that_queue_at_once():
    one, steps = Night.playing(2), []
    other = Night.playing(2, venue=one.venue)
    add(one)

    def pause(night):
        def noting(execute, sql, *rest):
            result = execute(sql, *rest)
            if sql.startswith('INSERT INTO "tables_delivery"'):
                steps.append("queued")
            elif sql.startswith("INSERT INTO tournaments_topic"):
                steps.append("about to commit")
            return result

        with connection.execute_wrapper(noting):
            return night.do(clock.pause)

    race(lambda: pause(one), lambda: pause(other), held_before="INSERT INTO tournaments_topic")
    return steps


def test_a_message_gets_its_id_only_once_the_one_before_has_committed():
    assert steps_of_two_events_that_queue_at_once() == ["queued", "about to commit"] * 2


def test_without_the_lock_both_have_ids_and_either_may_commit_first(monkeypatch):
    monkeypatch.setattr(noticing, "locking", lambda rows: rows)
    assert steps_of_two_events_that_queue_at_once()[:2] == ["queued", "queued"]
