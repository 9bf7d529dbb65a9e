"""Fans changes out to this process's sockets.

The process has one subscription to the channel layer, which names the topics that changed. A topic is rendered
once, however many sockets follow it, and only if one does. A sweep of the stored versions finds whatever the
layer lost.
"""

import asyncio
import contextvars
import json
import logging
import time
from collections.abc import Callable, Coroutine, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from django.conf import settings
from django.db import InterfaceError, OperationalError, close_old_connections, connection
from django.utils import timezone

from tables.live import fragments
from tournaments.core import live

RETRY_SECONDS = 2.0
RENEW_SECONDS = 60 * 60  # in memory, a group lasts a day unless it is renewed
# Room-wide summaries go at once when the room is quiet, and about once a second when it is not.
PACE_SECONDS = {"field": 1.0, "lobby": 1.0, "board": 1.0}
# The staff's screens are paced only while changes come faster than they can be rendered, as when sign-up opens.
BUSY_PACE_SECONDS = {"floor": 0.25, "room": 0.5, "desk": 0.25}
# Python renders one thing at a time, so what nobody is waiting on gives way, briefly, to what somebody is.
URGENT, PATIENT = {"table", "clock", "floor"}, {"player", "room", *PACE_SECONDS}
GIVE_WAY_SECONDS = 0.1
CLOCK_STEP_SECONDS = 1.0

T = TypeVar("T")
logger = logging.getLogger(__name__)
_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="hub")


async def in_thread(read: Callable[..., T], *args: object) -> T:
    """Runs database work off the loop."""

    def run() -> T:
        try:
            return read(*args)
        finally:
            # PostgreSQL's connection goes back to its pool. SQLite's stays with the thread.
            if connection.vendor != "sqlite" or connection.errors_occurred:
                close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(_threads, run)


class Listener(Protocol):
    def offer(self, topic: str, message: str) -> None: ...


@dataclass
class _Rendered:
    version: int
    html: str
    message: str
    # Their pages may show something newer, so they get the next version even if it looks like this one.
    joined_since: set[Listener] = field(default_factory=set)


class Hub:
    def __init__(self) -> None:
        self.listeners: dict[str, set[Listener]] = {}
        self.latest: dict[str, _Rendered] = {}
        self.stale: set[str] = set()
        self.refreshing: set[str] = set()
        self.urgent: set[str] = set()  # being rendered now
        self.calm = asyncio.Event()
        self.calm.set()
        self.phones_turn = asyncio.Lock()  # a sweep finds dozens of phones at once, which would take every thread
        self.tasks: set[asyncio.Task[None]] = set()
        self.loop = asyncio.get_running_loop()
        self.clock_offset = _clock_offset()
        self.layer = live.layer()
        live.send_on(self.loop)
        self._start(self._subscribe())
        self._start(self._sweep())

    def join(self, listener: Listener, topics: Iterable[str]) -> None:
        """The listener is offered each topic as it stands, and again whenever it changes."""
        for topic in topics:
            self.listeners.setdefault(topic, set()).add(listener)
            if topic in self.latest:
                listener.offer(topic, self.latest[topic].message)
                self.latest[topic].joined_since.add(listener)
            elif topic not in self.refreshing:
                self.changed(topic)

    def leave(self, listener: Listener, topics: Iterable[str]) -> None:
        for topic in topics:
            self.listeners.get(topic, set()).discard(listener)
            if topic in self.latest:
                self.latest[topic].joined_since.discard(listener)
            if not self.listeners.get(topic):
                self.listeners.pop(topic, None)
                self.latest.pop(topic, None)

    def changed(self, topic: str) -> None:
        if topic in self.listeners:
            self.stale.add(topic)
            if topic not in self.refreshing:
                self.refreshing.add(topic)
                self._start(self._refresh(topic))

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        # In a context of its own, so that it does not end with the socket that happened to start it.
        task = self.loop.create_task(work, context=contextvars.Context())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _refresh(self, topic: str) -> None:
        kind, pace = topic.partition(":")[0], PACE_SECONDS
        try:
            while topic in self.listeners and (topic in self.stale or topic not in self.latest):
                async with self.phones_turn if kind == "player" else nullcontext():
                    self._deliver(topic, *await self._render_in_turn(topic, kind))
                await asyncio.sleep(pace.get(kind, 0))
                pace = PACE_SECONDS | BUSY_PACE_SECONDS
        except (OperationalError, InterfaceError):
            pass  # the health check logs it once, and the sweep tries again
        except Exception:
            logger.exception("Could not render %s", topic)
        finally:
            self.refreshing.discard(topic)
            self.stale.discard(topic)

    async def _render_in_turn(self, topic: str, kind: str) -> tuple[int, str]:
        if kind in URGENT:
            self.urgent.add(topic)
            self.calm.clear()
        elif kind in PATIENT:
            await asyncio.sleep(0)  # the same change may have urgent topics, which have yet to start
            with suppress(TimeoutError):
                async with asyncio.timeout(GIVE_WAY_SECONDS):
                    await self.calm.wait()
        self.stale.discard(topic)
        try:
            return await in_thread(_render, topic)
        finally:
            self.urgent.discard(topic)
            if not self.urgent:
                self.calm.set()

    def _deliver(self, topic: str, version: int, html: str) -> None:
        if topic not in self.listeners:
            return
        self._tell_time_if_set()
        last = self.latest.get(topic)
        message = json.dumps({"topic": topic, "version": version, "html": html})
        self.latest[topic] = _Rendered(version, html, message)
        for listener in last.joined_since if last and last.html == html else self.listeners[topic]:
            listener.offer(topic, message)

    def _tell_time_if_set(self) -> None:
        """A screen that counted a new timeline by the old time would show a later level until its next ping."""
        before, self.clock_offset = self.clock_offset, _clock_offset()
        if abs(self.clock_offset - before) > CLOCK_STEP_SECONDS:
            message = json.dumps({"now": round(time.time() * 1000)})
            for listener in set().union(*self.listeners.values()):
                listener.offer("time", message)

    async def _subscribe(self) -> None:
        channel = ""
        while True:
            try:
                if not channel:
                    channel = await self.layer.new_channel()
                    self._start(self._receive(channel))
                await self.layer.group_add(live.GROUP, channel)
                await asyncio.sleep(RENEW_SECONDS)
            except Exception as error:
                logger.warning("The channel layer is away: %r", error)
                await asyncio.sleep(RETRY_SECONDS)

    async def _receive(self, channel: str) -> None:
        while True:
            for topic in (await self.layer.receive(channel))["topics"]:
                self.changed(topic)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(settings.LIVE_SWEEP_SECONDS)
            try:
                stored = await in_thread(live.versions, list(self.listeners)) if self.listeners else {}
            except Exception as error:
                logger.warning("Could not read versions: %r", error)
                continue
            for topic, version in stored.items():
                if topic not in self.refreshing and (topic not in self.latest or self.latest[topic].version != version):
                    self.changed(topic)


def _clock_offset() -> float:
    """It changes only when the machine's clock is set, or the machine sleeps."""
    return time.time() - time.monotonic()


def _render(topic: str) -> tuple[int, str]:
    # The version is read first, so the HTML is at least that new.
    version = live.versions([topic])[topic]
    return version, str(version) if fragments.is_guard(topic) else fragments.render(topic, timezone.now())


_hub: Hub | None = None


def hub() -> Hub:
    global _hub
    if _hub is None or _hub.loop is not asyncio.get_running_loop():
        _hub = Hub()
    return _hub
