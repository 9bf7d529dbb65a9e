"""Fans changes out to this process's sockets.

The process has one subscription to the channel layer, which gives the new versions of the sources that changed. A
topic that was drawn from one of them is drawn again, once, however many sockets follow it, and only if one does. A
sweep of the stored versions finds whatever was not announced, or the layer lost.
"""

import asyncio
import contextvars
import json
import logging
import time
from collections.abc import Coroutine, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol, cast

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.utils import timezone

from tables.live import feeds, fragments, lanes
from tables.live.fragments import Fragment
from tables.live.sending import Turns
from tables.live.store import NotKept, Reader, Store
from tables.live.threads import in_thread
from tournaments.core import live

RETRY_SECONDS = 2.0
RENEW_SECONDS = 60 * 60  # in memory, a group lasts a day unless it is renewed
CLOCK_STEP_SECONDS = 1.0
JUST_AFTER_SECONDS = 0.02

logger = logging.getLogger(__name__)


class Listener(Protocol):
    def offer(self, topic: str, message: str) -> None: ...


@dataclass
class _Sent:
    fragment: Fragment
    version: int
    message: str
    # Their pages may show something newer, so they get the next version even if it looks like this one.
    joined_since: set[Listener] = field(default_factory=set)
    stamped: feeds.Stamped | None = None  # a feed has this in place of a message
    lapse: asyncio.TimerHandle | None = None


class Hub:
    def __init__(self) -> None:
        self.store = Store(live.versions)
        self.listeners: dict[str, set[Listener]] = {}
        self.latest: dict[str, _Sent] = {}
        self.drawn_from: dict[str, set[str]] = {}  # the topics, by source
        self.failed: set[str] = set()
        self.has_lost_a_topic = False
        self.lanes = lanes.Lanes(self._draw)
        self.turns = Turns()
        self.tasks: set[asyncio.Task[None]] = set()
        self.loop = asyncio.get_running_loop()
        self.clock_offset = _clock_offset()
        self.layer = live.layer()
        live.send_on(self.loop)
        for work in (self._subscribe(), self._sweep(), *self.lanes.workers()):
            self._start(work)

    def join(self, listener: Listener, topics: Iterable[str]) -> None:
        """The listener is offered each topic as it stands, and again whenever it changes."""
        for topic in topics:
            is_first = topic not in self.listeners
            self.listeners.setdefault(topic, set()).add(listener)
            if topic in self.latest:
                if _is_news(topic, self.latest[topic].version):
                    listener.offer(topic, self.latest[topic].message)
                self.latest[topic].joined_since.add(listener)
            elif is_first:
                self.lanes.add(topic)

    def leave(self, listener: Listener, topics: Iterable[str]) -> None:
        for topic in topics:
            self.listeners.get(topic, set()).discard(listener)
            if topic in self.latest:
                self.latest[topic].joined_since.discard(listener)
            if not self.listeners.get(topic):
                self.listeners.pop(topic, None)
                self._forget(topic)
                self.has_lost_a_topic = True

    def learn(self, versions: Mapping[str, int], steps: Mapping[str, Any]) -> None:
        for source, step in steps.items():
            fragments.step(self.store, source, versions[source], step)
        risen = self.store.learn(versions)
        for topic in set[str]().union(*(self.drawn_from.get(source, ()) for source in risen)):
            if not (topic in steps and self._draw_at_once(topic)):  # a hand's topic and its source share a name
                self.lanes.add(topic)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        # In a context of its own, so that it does not end with the socket that happened to start it.
        task = self.loop.create_task(work, context=contextvars.Context())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    def _draw_at_once(self, topic: str) -> bool:
        """A bet leaves nothing to read, and drawing it here takes less than handing it to a thread."""
        if self.lanes.has(topic):
            return False
        with suppress(NotKept):
            read = Reader(self.store, timezone.now(), may_query=False)
            self._deliver(topic, fragments.draw(topic, read, self.latest[topic].fragment))
            return True
        return False

    async def _draw(self, topics: Sequence[str]) -> None:
        followed = [topic for topic in topics if topic in self.listeners]
        last = {topic: self.latest[topic].fragment if topic in self.latest else None for topic in followed}
        drawn = {}
        with suppress(DatabaseError, InterfaceError):  # from giving back a connection that has failed
            drawn = await in_thread(fragments.draw_all, last, self.store) if last else {}
        self.failed |= last.keys() - drawn.keys()
        for topic, fragment in drawn.items():
            self._deliver(topic, fragment)

    def _deliver(self, topic: str, fragment: Fragment) -> None:
        if topic not in self.listeners:
            return
        self._tell_time_if_set()
        last = self._forget(topic)
        # A screen drops a lower version than it has, and a topic may come to be drawn from fewer sources.
        version = max(fragment.version, last.version if last else 0)
        self.latest[topic] = sent = self._to_send(topic, fragment, version)
        for source in fragment.versions:
            self.drawn_from.setdefault(source, set()).add(topic)
        told = last.joined_since if last and last.fragment.html == fragment.html else self.listeners[topic]
        for listener in told if _is_news(topic, version) else ():
            listener.offer(topic, sent.message)
        if not self.store.is_current(fragment.versions):
            self.lanes.add(topic)

    def _to_send(self, topic: str, fragment: Fragment, version: int) -> _Sent:
        if (part := feeds.part_of(topic)) is None:
            return _Sent(fragment, version, json.dumps({"topic": topic, "version": version, "html": fragment.html}))
        sent = _Sent(fragment, version, "", stamped=feeds.Stamped(part, cast(Any, fragment.view), fragment.html))
        if fragment.until:  # a screen knows the levels to come, but an overlay would stand at 0:00 until the sweep
            wait = (fragment.until - timezone.now()).total_seconds() + JUST_AFTER_SECONDS
            sent.lapse = self.loop.call_later(wait, self.lanes.add, topic)
        return sent

    def _forget(self, topic: str) -> _Sent | None:
        last = self.latest.pop(topic, None)
        if last and last.lapse:
            last.lapse.cancel()
        for source in last.fragment.versions if last else ():
            self.drawn_from[source].discard(topic)
            if not self.drawn_from[source]:
                del self.drawn_from[source]
        return last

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
            announcement = await self.layer.receive(channel)
            try:
                self.learn(announcement["versions"], announcement["steps"])
            except Exception:
                logger.exception("Could not follow a change")
                self.failed.update(self.listeners)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(settings.LIVE_SWEEP_SECONDS)
            self._drop_unused_states()
            self._draw_lapsed()
            watched = list(self.store.versions)
            try:
                self.learn(await in_thread(live.versions, watched) if watched else {}, {})
            except Exception as error:
                logger.warning("Could not read versions: %r", error)
                continue
            while self.failed:
                self.lanes.add(self.failed.pop())

    def _draw_lapsed(self) -> None:
        now = timezone.now()
        for topic, sent in self.latest.items():
            if sent.fragment.until and sent.fragment.until < now:
                self.lanes.add(topic)

    def _drop_unused_states(self) -> None:
        """One that a fragment has stopped using waits for this too, and there are few of those."""
        if not self.has_lost_a_topic:
            return
        self.has_lost_a_topic = False
        used = set[Any]().union(*(sent.fragment.used for sent in self.latest.values()))
        self.store.keep_only(used, self.drawn_from)


def _is_news(topic: str, version: int) -> bool:
    """A guard that has never been raised cannot have revoked what a socket was granted as it opened."""
    return version > 0 or not fragments.is_guard(topic)


def _clock_offset() -> float:
    """It changes only when the machine's clock is set, or the machine sleeps."""
    return time.time() - time.monotonic()


_hub: Hub | None = None


def hub() -> Hub:
    global _hub
    if _hub is None or _hub.loop is not asyncio.get_running_loop():
        _hub = Hub()
    return _hub
