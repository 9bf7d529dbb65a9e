"""The web process does not sweep here, so the scheduler and the channel layer are the only way to the socket."""

import os
from datetime import UTC, datetime

import pytest

from tests.faults.clients import level, lobby
from tests.faults.levels import leave_a_second, logged_starts
from tests.faults.stack import NO_SWEEP
from tests.processes import Server, wait_for

pytestmark = pytest.mark.slow


@pytest.mark.soak
def test_the_embedded_ticker_changes_the_level_on_a_socket(night_on):
    with Server(env=NO_SWEEP) as server, lobby(server, night := night_on(server)) as screen:
        assert level(screen.clock()) == "Level 1"
        due = leave_a_second(night)
        assert level(screen.clock()) == "Level 2"
        assert logged_starts(night) == [due]


def test_a_celery_worker_changes_the_level_on_a_socket_through_redis(stack, night_on):
    with stack.web(NO_SWEEP) as web, lobby(web, night := night_on(web)) as screen, stack.beside(web, "beat"):
        assert level(screen.clock()) == "Level 1"
        stack.wait_for_subscriber()

        # The control: with the web process and beat alone, the level's end goes unrecorded.
        overdue = leave_a_second(night)
        wait_for(lambda: (datetime.now(UTC) - overdue).total_seconds() > 1, "the level to end")
        assert logged_starts(night) == []

        with stack.beside(web, "worker"):
            assert level(screen.clock()) == "Level 2"
            due = leave_a_second(night)
            assert level(screen.clock()) == "Level 3"
        assert logged_starts(night) == [overdue, due]


@pytest.mark.soak
def test_the_worker_and_the_socket_carry_on_after_redis_restarts(stack, redis, night_on):
    with (
        stack.web(NO_SWEEP) as web,
        lobby(web, night := night_on(web)) as screen,
        stack.beside(web, "beat"),
        stack.beside(web, "worker"),
    ):
        assert level(screen.clock()) == "Level 1"
        stack.wait_for_subscriber()
        first = leave_a_second(night)
        assert level(screen.clock()) == "Level 2"

        redis.kill()
        redis.start()
        stack.wait_for_subscriber()
        second = leave_a_second(night)
        assert level(screen.clock()) == "Level 3"
        assert logged_starts(night) == [first, second]


@pytest.mark.soak
def test_each_health_check_passes_while_its_service_runs_and_fails_after(stack):
    names = ("web", "worker", "beat")
    with stack.web() as web, stack.beside(web, "worker") as worker, stack.beside(web, "beat") as beat:

        def let_time_pass():
            for path in web.data_dir.iterdir():
                os.utime(path, (0, 0))

        for name in names:
            wait_for(lambda name=name: stack.is_healthy(web, name), name, lambda: worker.output + beat.output)
        let_time_pass()
        wait_for(lambda: stack.is_healthy(web, "beat"), "beat to write its schedule again")
    let_time_pass()
    assert [name for name in names if stack.is_healthy(web, name)] == []
