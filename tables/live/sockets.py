"""The socket behind every live screen. It only carries state outward; all that it takes in is a ping.

It is a plain ASGI application. A Channels consumer would start a task for every ping, and wait its turn on one shared
thread to close connections that are never opened here.
"""

import json
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError
from django.http import Http404, HttpRequest, parse_cookie

from tables.core.access import SCREENS, Allowed, allowed, tablet_at
from tables.dealer.services import contact
from tables.live import fragments
from tables.live.edition import edition
from tables.live.hub import hub
from tables.live.threads import in_thread
from tables.televisions.services import contact as television_contact

NO_ACCESS = 4403
TRY_AGAIN = 4503
NOTHING = Allowed([], [])
logger = logging.getLogger(__name__)

Message = Mapping[str, Any]
Send = Callable[[Message], Awaitable[None]]


async def screen_socket(scope: Message, receive: Callable[[], Awaitable[Message]], send: Send) -> None:
    socket = _Socket(scope, send)
    try:
        while (kind := (await receive())["type"]) != "websocket.disconnect":
            await (socket.answer_ping() if kind == "websocket.receive" else socket.open())
    finally:
        socket.leave()


class _Socket:
    """It has no channel of its own: the hub subscribes for all of them."""

    def __init__(self, scope: Message, send: Send) -> None:
        self.scope = scope
        self.send = send
        self.allowed = NOTHING
        self.followed: list[str] = []  # the allowed topics, and those that `outer` holds
        # A television's own topic says which others it follows. They are taken from the very fragment that it is sent,
        # and not read again, so the two agree however quickly that changes.
        self.outer: str | None = None
        self.held: list[str] = []
        self.tablet_id: int | None = None  # if it is a paired tablet's, at its own table
        self.television_id: int | None = None
        # The newest unsent message of each topic, so a socket that falls behind skips versions. daphne itself
        # buffers for a stalled phone, until an unanswered ping drops it.
        self.unsent: dict[str, str] = {}
        self.turns = hub().turns
        self.has_turn = self.is_over = False

    async def open(self) -> None:
        if not self._origin_is_ours():
            await self.send({"type": "websocket.close"})
            return
        await self.send({"type": "websocket.accept"})
        try:
            may_follow = await in_thread(self._allowed_now)
        except DatabaseError as error:
            await self._give_up(error)
            return
        if not may_follow.topics:
            await self._close(NO_ACCESS)
            return
        self._note_heard()
        self.outer = next(filter(fragments.is_outer, may_follow.topics), None)
        await self._follow(may_follow, [])

    async def answer_ping(self) -> None:
        self._note_heard()
        await self._send_time()

    def leave(self) -> None:
        self.is_over = True
        hub().leave(self, self.followed)

    def offer(self, topic: str, message: str) -> None:
        self.unsent[topic] = message
        if topic == self.outer:
            self.held = fragments.held_by(topic, hub().latest[topic].fragment)
        if not self.has_turn:
            self.has_turn = True
            self.turns.add(self._send_unsent)

    def _note_heard(self) -> None:
        if self.tablet_id:
            contact.hear(self.tablet_id)
        elif self.television_id:
            television_contact.hear(self.television_id)

    async def _send_time(self, **more: object) -> None:
        await self.send({"type": "websocket.send", "text": json.dumps({"now": round(time.time() * 1000), **more})})

    async def _follow(self, may_follow: Allowed, held: list[str]) -> None:
        before, topics = self.followed, [*may_follow.topics, *held]
        shown = [topic for topic in topics if not fragments.is_guard(topic)]
        await self._send_time(topics=shown, may=may_follow.may, edition=edition())
        if self.is_over:
            return
        self.allowed, self.followed = may_follow, topics
        hub().leave(self, [topic for topic in before if topic not in topics])
        hub().join(self, [topic for topic in topics if topic not in before])

    async def _send_unsent(self) -> None:
        try:
            while self.unsent and not self.is_over:
                batch, held, self.unsent = self.unsent, self.held, {}
                shown = {topic: message for topic, message in batch.items() if not fragments.is_guard(topic)}
                if len(shown) < len(batch) and not await self._may_go_on():
                    await self._close(NO_ACCESS)
                    return
                if self.outer in shown:
                    await self._hold(held, shown)
                for message in shown.values():
                    await self.send({"type": "websocket.send", "text": message})
        except Exception as error:
            await self._give_up(error)
        self.has_turn = False

    async def _hold(self, held: list[str], about_to_send: dict[str, str]) -> None:
        """A screen forgets a topic that it leaves, so nothing more of that one is sent."""
        left = set(self.followed) - {*self.allowed.topics, *held}
        if left or not set(held) <= set(self.followed):
            await self._follow(self.allowed, held)
        for topic in left:
            about_to_send.pop(topic, None)
            self.unsent.pop(topic, None)

    async def _may_go_on(self) -> bool:
        may_follow = await in_thread(self._allowed_now)
        is_same_page = may_follow.is_same_page(self.allowed)
        if is_same_page and may_follow != self.allowed:
            await self._follow(may_follow, self.followed[len(self.allowed.topics) :])
        return is_same_page

    async def _give_up(self, error: Exception) -> None:
        logger.warning("Closing a socket: %r", error)
        await self._close(TRY_AGAIN)

    async def _close(self, code: int) -> None:
        self.is_over = True
        await self.send({"type": "websocket.close", "code": code})

    def _header(self, name: bytes) -> str:
        return next((value.decode("latin-1") for key, value in self.scope["headers"] if key == name), "")

    def _origin_is_ours(self) -> bool:
        """A browser always names the page's origin. Other programs hold no visitor's cookies, and need not."""
        origin = self._header(b"origin")
        return not origin or origin == settings.PUBLIC_URL or origin.partition("://")[2] == self._header(b"host")

    def _allowed_now(self) -> Allowed:
        """Asks as the page did, with the session read afresh, and notes which device this is."""
        request = HttpRequest()
        request.COOKIES = parse_cookie(self._header(b"cookie"))
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(
            request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        )
        request.user = get_user(request)
        route = self.scope["url_route"]["kwargs"]
        try:
            found = allowed(request, route["screen"], route["key"]) if route.get("screen") in SCREENS else NOTHING
        except (PermissionDenied, Http404):
            return NOTHING
        tablet = tablet_at(request, int(route["key"])) if route.get("screen") == "dealer" else None
        self.tablet_id = tablet.pk if tablet else None
        self.television_id = int(route["key"]) if route.get("screen") == "television" else None
        return found
