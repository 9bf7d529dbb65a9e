"""What one connection may ask of daphne, which would otherwise store any body and queue any backlog."""

import logging
import re
import time
from functools import partial
from io import BytesIO
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.template.loader import render_to_string
from twisted.web.http import HTTPChannel

from tables.management.capacity import Capacity

MOST_MESSAGES, IN_SECONDS = 50, 10  # a screen pings every five seconds, and when it wakes
HEARD_OUT = 10  # times the limit on a body: a browser shows the refusal only if it was let finish sending
# How long a connection may be quiet while others wait: between requests, before its first, and in the middle of one.
IDLE_SECONDS, UNUSED_SECONDS, STALLED_SECONDS = 0.25, 2.0, 10.0
PHONE_SCREEN = re.compile(rb"/(play|cash|live/play|live/cash-lists)/[^/]+/")  # its page, or its socket
FULL_RETRY_SECONDS = 15
logger = logging.getLogger(__name__)


class BoundedChannel(HTTPChannel):
    """One HTTP connection, counted against the process's capacity."""

    transport: Any

    def __init__(self, capacity: Capacity) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.capacity = capacity
        self.active_at, self.has_answered, self.is_answering = time.monotonic(), False, False

    def connectionMade(self) -> None:
        self.capacity.pages.add(self)
        super().connectionMade()  # type: ignore[no-untyped-call]

    def connectionLost(self, reason: Any = None) -> None:
        self.capacity.pages.discard(self)
        super().connectionLost(reason)  # type: ignore[no-untyped-call]

    def dataReceived(self, data: bytes) -> None:
        self.active_at = time.monotonic()
        super().dataReceived(data)  # type: ignore[no-untyped-call]

    def requestDone(self, request: Any) -> None:
        self.active_at, self.has_answered, self.is_answering = time.monotonic(), True, False
        super().requestDone(request)  # type: ignore[no-untyped-call]

    def give_way(self) -> None:
        if self.is_answering:
            return
        quiet = time.monotonic() - self.active_at
        if self.requests or self.transport.disconnecting:
            if quiet > STALLED_SECONDS:
                self.transport.abortConnection()
        elif quiet > (IDLE_SECONDS if self.has_answered else UNUSED_SECONDS):
            self.loseConnection()  # type: ignore[no-untyped-call]


class BoundedRequest(WebRequest):  # type: ignore[misc]
    content: Any
    received = 0

    def process(self) -> None:
        channel, capacity = self.channel, self.channel.capacity
        channel.is_answering = True
        is_socket = (self.getHeader("upgrade") or "").lower() == "websocket"
        is_phone = bool(PHONE_SCREEN.fullmatch(self.path))
        if (is_socket or is_phone) and not capacity.admits_screen(is_phone=is_phone):
            self._turn_away(capacity)
            return
        if capacity.is_crowded and not is_socket:
            self._close_afterwards()
        transport = self.transport
        super().process()
        if isinstance(socket := transport.protocol, BoundedSocket):
            capacity.pages.discard(channel)
            capacity.screens.add(socket)
            socket.capacity = capacity

    def _close_afterwards(self) -> None:
        self.channel.persistent = False
        self.setHeader("Connection", "close")

    def _turn_away(self, capacity: Capacity) -> None:
        context = {"most_screens": capacity.most_screens, "seconds": FULL_RETRY_SECONDS}
        page = render_to_string("account/full.html", context).encode()
        self._close_afterwards()
        self.setResponseCode(503)
        self.setHeader("Content-Type", "text/html; charset=utf-8")
        self.setHeader("Content-Length", str(len(page)))
        self.setHeader("Retry-After", str(FULL_RETRY_SECONDS))
        self.write(page)
        self.finish()

    def handleContentChunk(self, data: bytes) -> None:
        """Throws an oversized body away as it arrives. `config.middleware` then refuses the request by its length."""
        self.received += len(data)
        if self.received <= settings.MOST_REQUEST_BYTES:
            super().handleContentChunk(data)
            return
        self.content.close()
        self.content = BytesIO()
        self.requestHeaders.setRawHeaders(b"content-length", [str(self.received).encode()])
        if self.received > HEARD_OUT * settings.MOST_REQUEST_BYTES:
            self.transport.abortConnection()


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Drops a socket that floods or does not read. A real screen comes back, and gets a fresh snapshot."""

    counted_from, messages = 0.0, 0
    capacity: Capacity
    last_ping: float

    def connectionLost(self, reason: object) -> None:
        self.capacity.screens.discard(self)
        super().connectionLost(reason)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if (now := time.monotonic()) - self.counted_from > IN_SECONDS:
            self.counted_from, self.messages = now, 0
        self.messages += 1
        if self.messages <= MOST_MESSAGES:
            super().onMessage(payload, isBinary)
        elif self.messages == MOST_MESSAGES + 1:
            self._drop("sends too many messages")

    def check_timeouts(self) -> None:
        # daphne pings only a silent socket, so one that talks and never reads would stay for good.
        if self.state == self.STATE_OPEN and self._backlog() > settings.MOST_SOCKET_BACKLOG_BYTES:
            self._drop("does not read")
        self.last_ping = min(self.last_ping, time.time())  # the clock may have been set back
        super().check_timeouts()

    def _backlog(self) -> int:
        # Twisted has no public measure of it.
        return int(len(self.transport.dataBuffer) - self.transport.offset + self.transport._tempDataLen)

    def _drop(self, why: str) -> None:
        logger.warning("Dropped a socket that %s", why)
        self.dropConnection(abort=True)


def bound(http_factory: Any, capacity: Capacity) -> None:
    build = http_factory.buildProtocol

    def build_bounded(address: object) -> Any:
        channel = build(address)
        channel.requestFactory = BoundedRequest
        return channel

    http_factory.protocol = partial(BoundedChannel, capacity)
    http_factory.buildProtocol = build_bounded
