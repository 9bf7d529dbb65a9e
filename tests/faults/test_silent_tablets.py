"""Two web processes, PostgreSQL, Redis and Celery agree on which tablets are in touch."""

from contextlib import contextmanager

import pytest
from websockets.sync.client import connect

from tables.core.access import TABLET_COOKIE
from tables.models import Tablet
from tables.seating.services import floor_plan
from tests.factories import Night
from tests.faults.clients import Floor
from tests.faults.stack import NO_SWEEP
from tests.processes import HOST, PATIENCE, wait_for
from tests.tablets import pair
from tournaments.tokens import new_token

pytestmark = [pytest.mark.slow, pytest.mark.soak]


@contextmanager
def screen(web, path, cookie):
    address = f"ws://{HOST}:{web.port}/live/{path}/"
    with connect(address, additional_headers={"Cookie": cookie}, proxy=None, max_queue=None) as socket:
        yield socket


def test_a_tablet_heard_by_one_process_is_in_touch_for_all(stack, night_on):
    with stack.web(NO_SWEEP) as one, stack.web(NO_SWEEP) as other, stack.beside(one, "beat"):
        night = night_on(one, lambda: Night.at_tables({1: 7, 2: 6}, now=None))
        night.do(lambda change: floor_plan.set_room(change, 1, True))
        tokens = {number: new_token() for number in (1, 2)}
        ids = {number: pair(night, number, token) for number, token in tokens.items()}

        def tablet(number):
            return screen(other, f"dealer/{night.table(number).table_id}", f"{TABLET_COOKIE}={tokens[number]}")

        with (
            stack.beside(one, "worker"),
            screen(one, f"floor/{night.code}", Floor(one, night).cookie) as floor,
            tablet(2) as healthy,
        ):
            for _ in range(2 * int(PATIENCE)):
                healthy.send("ping")
                try:
                    if "The tablet at table 1 is out of touch" in floor.recv(1):
                        break
                except TimeoutError:
                    continue
            else:
                pytest.fail("The floor was not told")
            assert list(Tablet.objects.filter(out_of_touch=True).values_list("pk", flat=True)) == [ids[1]]
            night.bust(night.at(2, 6))
            assert night.counts() == {1: 7, 2: 5}
            healthy.send("ping")
            with tablet(1):
                wait_for(lambda: night.counts() == {1: 6, 2: 6}, "the move")
        assert "Traceback" not in one.output + other.output
