import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tables.live import threads
from tests.factories import Night
from tests.processes import PATIENCE
from tests.tables.live.sockets import Socket
from tournaments.core import live


@pytest.fixture
def loop(transactional_db, settings, monkeypatch):
    """The sweep is off unless a test turns it on, so that it cannot hide a lost announcement."""
    settings.LIVE_SWEEP_SECONDS = 24 * 60 * 60
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()

    async def shut_down():
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await live.layer().flush()

    with ThreadPoolExecutor(2) as readers:
        monkeypatch.setattr(threads, "_threads", readers)
        yield loop
        asyncio.run_coroutine_threadsafe(shut_down(), loop).result(PATIENCE)
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


@pytest.fixture
def connect(loop):
    return lambda screen, key, **headers: Socket(loop, f"/live/{screen}/{key}/", **headers)


@pytest.fixture
def night(transactional_db):
    return Night.playing(3, now=None)
