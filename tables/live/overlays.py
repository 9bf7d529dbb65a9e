"""The socket that gives anybody an event's live state as JSON, such as a stream's overlay.

It says only what is public, so it asks for no origin and reads no cookie.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import lru_cache
from urllib.parse import parse_qs

from django.db import DatabaseError, InterfaceError
from django.http import Http404, HttpRequest
from django.utils import timezone

from tables.live import feeds
from tables.live.hub import Hub, hub
from tables.live.sending import Turns
from tables.live.sockets import TRY_AGAIN, Message, Send
from tables.live.threads import in_thread
from tournaments.core import access, sources, throttle, topics
from tournaments.core.kinds import Kind

BAD_REQUEST, NOT_FOUND, REMOVED, TOO_MANY = 4400, 4404, 4410, 4429
MOST_FROM_ONE_ADDRESS = 100  # in each process; a whole venue may be behind one
SENT_AT_ONCE = 20  # and then whatever else the process has to do comes first
_TIME = "time"
logger = logging.getLogger(__name__)


class Closing(Exception):
    def __init__(self, code: int, reason: str) -> None:
        self.code, self.reason = code, reason


class _Crowd:
    """What the overlays of one process share."""

    def __init__(self) -> None:
        self.open_from: Counter[str] = Counter()
        self.turns = Turns(SENT_AT_ONCE)
        self.asking = asyncio.Lock()  # so that they take only one of the hub's threads


@lru_cache(1)
def _crowd(of: Hub) -> _Crowd:
    return _Crowd()


async def overlay_socket(scope: Message, receive: Callable[[], Awaitable[Message]], send: Send) -> None:
    overlay = _Overlay(scope, send)
    overlay.crowd.open_from[overlay.address] += 1
    try:
        while (kind := (await receive())["type"]) != "websocket.disconnect":
            if kind == "websocket.connect":
                await overlay.open()
            else:
                overlay.offer(_TIME, "")
    finally:
        overlay.leave()


class _Overlay:
    def __init__(self, scope: Message, send: Send) -> None:
        self.scope, self.send, self.crowd = scope, send, _crowd(hub())
        self.code: str = scope["url_route"]["kwargs"].get("code", "")
        self.address = _address(scope)
        self.followed: list[str] = []
        self.unsent: dict[str, None] = {}  # only the topics' names, so one that falls behind skips to the newest
        self.has: dict[str, str] = {}  # what it was last sent of each
        self.has_turn = self.is_over = False

    async def open(self) -> None:
        """It is accepted first, because a browser tells a page nothing of why a handshake failed."""
        await self.send({"type": "websocket.accept"})
        try:
            if self.crowd.open_from[self.address] > MOST_FROM_ONE_ADDRESS:
                raise Closing(TOO_MANY, f"One address can have {MOST_FROM_ONE_ADDRESS} sockets open. Close one.")
            parts = _parts(self.scope["query_string"])
            async with self.crowd.asking:
                event_id = await in_thread(self._admit, parts)
        except (Closing, DatabaseError, InterfaceError) as error:
            await self._close(error)
            return
        self.followed = [sources.day_access(event_id), *(topics.feed(part, event_id) for part in parts)]
        hub().join(self, self.followed)

    def leave(self) -> None:
        self.is_over = True
        hub().leave(self, self.followed)
        self.crowd.open_from[self.address] -= 1
        if not self.crowd.open_from[self.address]:
            del self.crowd.open_from[self.address]

    def offer(self, topic: str, message: str) -> None:
        """What is sent is taken from the hub when this socket's turn comes."""
        self.unsent[topic] = None
        if not self.has_turn:
            self.has_turn = True
            self.crowd.turns.add(self._send_unsent)

    def _admit(self, parts: list[str]) -> int:
        if wait := throttle.OVERLAYS_FROM.take(self.address):
            raise Closing(TOO_MANY, f"Too many sockets have been opened from this address. Try again in {wait} s.")
        if not self.code:
            raise Closing(NOT_FOUND, "The socket's address is /api/v1/events/CODE/live, with no slash after it.")
        try:
            event = access.public_event(self.code, Kind.EITHER)
        except Http404:
            raise Closing(NOT_FOUND, "No event has that code.") from None
        if event.is_cash and parts != ["event"]:
            raise Closing(BAD_REQUEST, "This is a cash game, and include is only for tournaments.")
        return event.pk

    async def _send_unsent(self) -> None:
        try:
            while self.unsent and not self.is_over:
                del self.unsent[topic := next(iter(self.unsent))]
                await self._send(topic)
        except Exception as error:
            await self._close(error)
        self.has_turn = False

    async def _send(self, topic: str) -> None:
        if topic == _TIME:
            await self.send({"type": "websocket.send", "text": feeds.message(_TIME, "null", timezone.now())})
        elif (stamped := hub().latest[topic].stamped) is None:  # the guard, which only a day's removal raises
            raise Closing(REMOVED, "This day has been removed from its tournament.")
        elif stamped.timeless != self.has.get(topic):
            self.has[topic] = stamped.timeless
            await self.send({"type": "websocket.send", "text": stamped.text()})

    async def _close(self, why: Exception) -> None:
        if not isinstance(why, Closing):
            logger.warning("Closing an overlay's socket: %r", why)
            why = Closing(TRY_AGAIN, "The server cannot answer just now. Try again in a moment.")
        self.is_over = True
        await self.send({"type": "websocket.close", "code": why.code, "reason": why.reason})


def _parts(query: bytes) -> list[str]:
    lists = parse_qs(query.decode("latin-1")).get("include", [])
    asked = {"event", *(name.strip() for names in lists for name in names.split(","))} - {""}
    if not asked <= set(feeds.PARTS):
        raise Closing(BAD_REQUEST, f"include takes any of these, with commas between: {', '.join(feeds.PARTS)}.")
    return [part for part in feeds.PARTS if part in asked]


def _address(scope: Message) -> str:
    request = HttpRequest()
    forwarded = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
    request.META = {"REMOTE_ADDR": (scope["client"] or [""])[0], "HTTP_X_FORWARDED_FOR": forwarded.decode("latin-1")}
    return throttle.address(request)
