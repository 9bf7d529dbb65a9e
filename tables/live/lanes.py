"""Decides when a topic that is out of date gets drawn.

Python draws one thing at a time, so what nobody is waiting on gives way, briefly, to what somebody is.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from tables.live import feeds

GIVE_WAY_SECONDS, FLOOR_GIVES_WAY_SECONDS = 0.1, 0.03
PHONES_REST_SECONDS = 0.1
# Room-wide summaries go at once when the room is quiet, and about once a second when it is not.
PACE_SECONDS = {"field": 1.0, "lobby": 1.0, "small_clock": 1.0, "board": 1.0}
PACE_SECONDS |= dict.fromkeys(("seat_list", "prizes", "leaders", "waitlist", "cash_board", "standings"), 1.0)
PACE_SECONDS |= dict.fromkeys(("festival", "days", "draw"), 2.0)
# What televisions show can turn on every entry and every hand, and seldom changes.
PACE_SECONDS |= dict.fromkeys(("television", "television_banners", "televisions"), 0.5)
PACE_SECONDS |= {kind: 0.25 if part == "event" else 1.0 for kind, part in feeds.KINDS.items()}
# The staff's screens are paced only while changes come faster than they can be drawn, as when sign-up opens.
BUSY_PACE_SECONDS = {"floor": 0.25, "room": 0.5, "desk": 0.25}
# So is an overlay's event, which would otherwise add up a large field four times as often as the lobby does.
BUSY_PACE_SECONDS |= {kind: 0.25 for kind, part in feeds.KINDS.items() if part == "event"}
BUSY_REST, SLOWEST_SECONDS = 10, 1.0  # they then rest for ten times as long as they took, within those limits


@dataclass
class _Lane:
    kinds: tuple[str, ...]
    batch: int  # how many it draws before it sends them
    gives_way_to: tuple["_Lane", ...] = ()
    patience: float = 0.0  # seconds
    rest: float = 0.0  # seconds after a batch, in which the next one fills
    waiting: dict[str, None] = field(default_factory=dict)  # in order
    has_work: asyncio.Event = field(default_factory=asyncio.Event)
    is_idle: asyncio.Event = field(default_factory=asyncio.Event)


class Lanes:
    def __init__(self, draw: Callable[[Sequence[str]], Awaitable[None]]) -> None:
        self.draw = draw
        clocks, tables = _Lane(("clock",), 1), _Lane(("table", "hand"), 8)
        floors = _Lane(("floor", "cash_floor"), 1, (clocks, tables), FLOOR_GIVES_WAY_SECONDS)
        urgent = clocks, tables, floors
        phones = _Lane(("player", "cash_places", "access"), 50, urgent, GIVE_WAY_SECONDS, PHONES_REST_SECONDS)
        self.others = _Lane((), 1, urgent, GIVE_WAY_SECONDS)
        # So that no lobby waits while one of these is added up.
        seasons = _Lane(("standings", "festival", "days", "draw"), 1, urgent, GIVE_WAY_SECONDS)
        overlays = _Lane(tuple(feeds.KINDS), 1, urgent, GIVE_WAY_SECONDS)
        self.lanes = [*urgent, phones, seasons, overlays, self.others]
        self.by_kind = {kind: lane for lane in self.lanes for kind in lane.kinds}
        self.busy: dict[str, bool] = {}  # being drawn or paced, and whether each has changed again meanwhile
        self.hurried: set[str] = set()
        for lane in self.lanes:
            lane.is_idle.set()

    def workers(self) -> list[Coroutine[Any, Any, None]]:
        return [self._work(lane) for lane in self.lanes]

    def has(self, topic: str) -> bool:
        return topic in self.busy or topic in self._lane(topic).waiting

    def add(self, topic: str) -> None:
        if topic in self.busy:
            self.busy[topic] = True
            return
        lane = self._lane(topic)
        lane.is_idle.clear()
        lane.waiting[topic] = None
        lane.has_work.set()

    def _lane(self, topic: str) -> _Lane:
        return self.by_kind.get(_kind(topic), self.others)

    async def _work(self, lane: _Lane) -> None:
        while await lane.has_work.wait():
            while lane.waiting:
                await self._give_way(lane)
                await self._draw_some(lane)
                if lane.rest and len(lane.waiting) < lane.batch:
                    await asyncio.sleep(lane.rest)
            lane.has_work.clear()
            lane.is_idle.set()

    async def _give_way(self, lane: _Lane) -> None:
        if ahead := [other for other in lane.gives_way_to if not other.is_idle.is_set()]:
            with suppress(TimeoutError):
                async with asyncio.timeout(lane.patience):
                    for other in ahead:
                        await other.is_idle.wait()

    async def _draw_some(self, lane: _Lane) -> None:
        topics = list(islice(lane.waiting, lane.batch))
        for topic in topics:
            del lane.waiting[topic]
            self.busy[topic] = False
        began = time.monotonic()
        await self.draw(topics)
        took = time.monotonic() - began
        for topic in topics:
            if pace := self._pace(topic, took):
                asyncio.get_running_loop().call_later(pace, self._release, topic)
            else:
                self._release(topic)

    def _pace(self, topic: str, took: float) -> float:
        kind = _kind(topic)
        if topic in self.hurried and kind in BUSY_PACE_SECONDS:
            return min(max(BUSY_PACE_SECONDS[kind], took * BUSY_REST), SLOWEST_SECONDS)
        return PACE_SECONDS.get(kind, 0.0)

    def _release(self, topic: str) -> None:
        if self.busy.pop(topic):
            self.hurried.add(topic)
            self.add(topic)
        else:
            self.hurried.discard(topic)


def _kind(topic: str) -> str:
    return topic.partition(":")[0]
