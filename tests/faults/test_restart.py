import signal
import time
from datetime import UTC, datetime

import pytest

from tests.faults.clients import Floor, level, lobby
from tests.faults.levels import leave_a_second, logged_starts
from tests.processes import wait_for
from tournaments.tokens import new_token

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("how", "status"),
    [pytest.param(signal.SIGTERM, 0, marks=pytest.mark.soak), (signal.SIGKILL, -9)],
    ids=["SIGTERM", "SIGKILL"],
)
def test_a_restart_in_mid_level_loses_nothing(server, night_on, how, status):
    night = night_on(server)
    floor, key = Floor(server, night), new_token()
    floor.tap("/floor/{}/clock/shift/", minutes=3, take=1, seen=0)
    with lobby(server, night) as screen:
        before = screen.clock()
        answer = floor.tap("/desk/{}/add/", key, name="Ada Quill", paid=1)
        assert server.stop(how) == status
    assert "Traceback" not in server.output

    server.start()
    connecting = time.time() * 1000
    with lobby(server, night) as screen:
        assert connecting - 1 <= screen.greeting["now"] <= time.time() * 1000 + 1
        assert screen.clock() == before
    ends = before["since"] + before["stages"][0]["ends"]
    assert ends == pytest.approx(night.event.started_at.timestamp() * 1000 + 12 * 60_000, abs=2)

    # The floor is still signed in, and a tap that is retried across the restart acts once.
    assert floor.tap("/desk/{}/add/", key, name="Ada Quill", paid=1) == answer
    assert [entry.name for entry in night.seated()].count("Ada Quill") == 1
    assert len(night.seated()) == 5


@pytest.mark.soak
def test_a_level_that_began_while_the_server_was_down_is_recorded_at_its_own_time(server, night_on):
    night = night_on(server)
    server.kill()
    due = leave_a_second(night)
    wait_for(lambda: datetime.now(UTC) > due, "the level to end")

    server.start()
    with lobby(server, night) as screen:
        assert level(screen.clock()) == "Level 2"
    assert wait_for(lambda: logged_starts(night), "the ticker") == [due]
