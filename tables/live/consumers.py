"""The socket behind every live screen. It only carries state outward; all that it takes in is a ping."""

import asyncio
import json
import logging
import time
from contextlib import suppress
from importlib import import_module
from typing import Any

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError
from django.http import Http404, HttpRequest, parse_cookie

from tables.core.access import SCREENS, Allowed, allowed
from tables.live import fragments
from tables.live.hub import hub, in_thread

NO_ACCESS = 4403
TRY_AGAIN = 4503
NOTHING = Allowed([], [])
logger = logging.getLogger(__name__)


class ScreenSocket(AsyncWebsocketConsumer):
    """It has no channel of its own: the hub subscribes for all of them."""

    def __init__(self) -> None:
        super().__init__()
        self.allowed = NOTHING
        # The newest unsent message of each topic, so a socket that falls behind skips versions. daphne itself
        # buffers for a stalled phone, until an unanswered ping drops it.
        self.unsent: dict[str, str] = {}
        self.ready = asyncio.Event()
        self.pump: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        if not self._origin_is_ours():
            await self.close()
            return
        await self.accept()
        try:
            self.allowed = await in_thread(self._allowed_now)
        except DatabaseError as error:
            await self._give_up(error)
            return
        if not self.allowed.topics:
            await self.close(NO_ACCESS)
            return
        shown = [topic for topic in self.allowed.topics if not fragments.is_guard(topic)]
        await self._send_time(topics=shown, may=self.allowed.may)
        self.pump = asyncio.create_task(self._pump())
        hub().join(self, self.allowed.topics)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self._send_time()

    async def disconnect(self, code: int) -> None:
        hub().leave(self, self.allowed.topics)
        if self.pump:
            self.pump.cancel()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # For every ping the stock loop starts a task, and waits its turn on one shared thread to close connections
        # that this class never opens.
        self.scope, self.base_send = scope, send
        with suppress(StopConsumer):
            while message := await receive():
                await getattr(self, message["type"].replace(".", "_"))(message)

    def offer(self, topic: str, message: str) -> None:
        self.unsent[topic] = message
        self.ready.set()

    async def _pump(self) -> None:
        try:
            while await self.ready.wait():
                self.ready.clear()
                batch, self.unsent = self.unsent, {}
                if any(map(fragments.is_guard, batch)) and await in_thread(self._allowed_now) != self.allowed:
                    await self.close(NO_ACCESS)
                    return
                for topic, message in batch.items():
                    if not fragments.is_guard(topic):
                        await self.send(message)
        except Exception as error:
            await self._give_up(error)

    async def _give_up(self, error: Exception) -> None:
        logger.warning("Closing a socket: %r", error)
        await self.close(TRY_AGAIN)

    async def _send_time(self, **more: object) -> None:
        await self.send(json.dumps({"now": round(time.time() * 1000), **more}))

    def _header(self, name: bytes) -> str:
        return next((value.decode("latin-1") for key, value in self.scope["headers"] if key == name), "")

    def _origin_is_ours(self) -> bool:
        """A browser always names the page's origin. Other programs hold no visitor's cookies, and need not."""
        origin = self._header(b"origin")
        return not origin or origin == settings.PUBLIC_URL or origin.partition("://")[2] == self._header(b"host")

    def _allowed_now(self) -> Allowed:
        """Asks as the page did, with the session read afresh."""
        request = HttpRequest()
        request.COOKIES = parse_cookie(self._header(b"cookie"))
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(
            request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        )
        request.user = get_user(request)
        route = self.scope["url_route"]["kwargs"]
        try:
            return allowed(request, route["screen"], route["key"]) if route.get("screen") in SCREENS else NOTHING
        except (PermissionDenied, Http404):
            return NOTHING
