"""Every use of daphne, Twisted and autobahn beyond their documented interfaces.

daphne has no setting for a limit on connections, bodies or backlogs, so its classes are extended here. pyproject.toml
pins all three libraries, and tests/config/test_daphne_internals.py says whether another version will do.
"""

import asyncio
import logging
import time
from functools import lru_cache, partial
from io import BytesIO
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import reactor
from twisted.web.http import HTTPChannel

from config.api import names_a_token
from config.server import connection_limits as limits
from config.server.backlog import Backlog
from config.server.capacity import LOOK_SECONDS, Capacity
from tables.live.sockets import TRY_AGAIN

logger = logging.getLogger(__name__)


class BoundedChannel(HTTPChannel):
    """One HTTP connection, counted against the process's capacity."""

    transport: Any
    requestFactory: Any

    def __init__(self, capacity: Capacity) -> None:
        super().__init__()
        self.capacity = capacity
        self.active_at, self.has_answered, self.is_answering = time.monotonic(), False, False

    def connectionMade(self) -> None:
        self.requestFactory = BoundedRequest
        self.capacity.pages.add(self)
        super().connectionMade()

    def connectionLost(self, reason: Any = None) -> None:
        self.capacity.pages.discard(self)
        self.capacity.answered(self)
        super().connectionLost(reason)

    def dataReceived(self, data: bytes) -> None:
        self.active_at = time.monotonic()
        super().dataReceived(data)

    def requestDone(self, request: Any) -> None:
        self.active_at, self.has_answered, self.is_answering = time.monotonic(), True, False
        self.capacity.answered(self)
        super().requestDone(request)

    def give_way(self) -> None:
        if self.is_answering:
            return
        quiet = time.monotonic() - self.active_at
        if self.requests or self.transport.disconnecting:
            if quiet > limits.STALLED_SECONDS:
                self.transport.abortConnection()
        elif quiet > (limits.IDLE_SECONDS if self.has_answered else limits.UNUSED_SECONDS):
            self.loseConnection()


class BoundedRequest(WebRequest):
    content: Any
    received = 0

    def __init__(self, *arguments: Any, **options: Any) -> None:
        # Django reads the form. Twisted would read it first, whole and on the event loop, whoever had sent it.
        super().__init__(*arguments, **options, parsePOSTFormSubmission=False)

    def process(self) -> None:
        channel, capacity, transport = self.channel, self.channel.capacity, self.transport
        channel.is_answering = True
        is_socket = self._first(b"upgrade").lower() == b"websocket"
        if not (is_outside := limits.is_from_outside(self.path)):
            has_room = limits.has_room(capacity, self.path, is_socket=is_socket)
        elif is_socket:
            has_room = capacity.admits_overlay()
        else:
            has_room = capacity.admits_outsider(channel, has_token=names_a_token(self._first(b"authorization")))
        if not (has_room and (is_socket or capacity.keeps_alive(is_outside=is_outside))):
            channel.persistent = False
            self.setHeader("Connection", "close")
        if not has_room:
            self._turn_away(*(limits.busy_answer(self.path) if is_outside else limits.full_page(capacity)))
            return
        super().process()
        if isinstance(socket := transport.protocol, BoundedSocket):
            capacity.pages.discard(channel)
            if is_outside:
                capacity.overlays[socket] = None
            else:
                capacity.add_screen(socket)

    def _first(self, header: bytes) -> bytes:
        """daphne goes by the first of a repeated header, and Twisted's `getHeader` by the last."""
        return bytes(self.requestHeaders.getRawHeaders(header, [b""])[0])

    def _turn_away(self, headers: dict[str, str], page: bytes) -> None:
        self.setResponseCode(503)
        for name, value in headers.items():
            self.setHeader(name, value)
        self.write(page)
        self.finish()

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if limits.is_kept(self.received, self.channel._path):  # the request has no path until its body is in
            super().handleContentChunk(data)
            return
        self.content.close()
        self.content = BytesIO()
        self.requestHeaders.setRawHeaders(b"content-length", [str(self.received).encode()])
        if not limits.is_heard_out(self.received):
            self.transport.abortConnection()


class BoundedSocket(WebSocketProtocol):
    """Drops a socket that floods or does not read. A real screen comes back, and gets a fresh snapshot."""

    last_ping: float

    def __init__(self, capacity: Capacity) -> None:
        super().__init__()
        self.capacity, self.messages = capacity, limits.MessageCount()

    def connectionMade(self) -> None:
        self.transport.unregisterProducer()  # the HTTP channel, which daphne leaves behind
        self.backlog = Backlog(self.transport, self._send_now)
        super().connectionMade()

    def connectionLost(self, reason: object) -> None:
        self.capacity.remove_socket(self)
        super().connectionLost(reason)

    def give_way(self) -> None:
        if self.state == self.STATE_OPEN:
            self.sendClose(TRY_AGAIN, limits.BUSY)  # autobahn drops it if a second brings no answer
        else:
            self.dropConnection(abort=True)

    def handle_reply(self, message: Any) -> None:
        if message.get("reason") and self.state == self.STATE_OPEN:  # daphne would close it without saying why
            self.sendClose(message["code"], message["reason"])
        else:
            super().handle_reply(message)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if not (too_many := self.messages.add()):
            super().onMessage(payload, isBinary)
        elif too_many == 1:
            self._drop("sends too many messages")

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # A prepared message is also exempt from daphne's size limit, which is one for both directions.
        if self.state == self.STATE_OPEN:  # or it has been dropped, and its consumer is about to be told
            self.sendPreparedMessage(_prepared(self.factory, content, binary))

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """autobahn writes everything through this, so a ping cannot land inside a message."""
        self.backlog.send(data)

    def _send_now(self, data: bytes) -> int:
        sent = self.transport.writeSomeData(data) if self.transport.connected else 0
        return sent if isinstance(sent, int) else 0  # Twisted meets the same error when it tries, and closes

    def check_timeouts(self) -> None:
        # daphne pings only a silent socket, so one that talks and never reads would stay for good.
        if self.state == self.STATE_OPEN and self.backlog.size > settings.MOST_SOCKET_BACKLOG_BYTES:
            self._drop("does not read")
        self.last_ping = min(self.last_ping, time.time())  # the clock may have been set back
        super().check_timeouts()

    def _drop(self, why: str) -> None:
        logger.warning("Dropped a socket that %s", why)
        self.dropConnection(abort=True)


@lru_cache(maxsize=16)
def _prepared(factory: Any, content: str | bytes, binary: bool) -> Any:
    """Framed once, however many sockets it goes to."""
    return factory.prepareMessage(content.encode() if isinstance(content, str) else content, binary, doNotCompress=True)


class BoundedServer(Server):
    def __init__(self, application: Any, capacity: Capacity, **options: Any) -> None:
        super().__init__(application, **options)
        self.capacity = capacity

    def run(self) -> None:
        # Twisted times its calls by the time of day, so a clock set back an hour would stop daphne's checks as long.
        reactor.seconds = time.monotonic  # type: ignore[method-assign, misc]
        super().run()

    def listen_success(self, port: Any) -> None:
        self.http_factory.protocol = partial(BoundedChannel, self.capacity)
        self.ws_factory.protocol = partial(BoundedSocket, self.capacity)
        port.doRead = partial(self._accept_what_fits, port, port.doRead)
        super().listen_success(port)

    def _accept_what_fits(self, port: Any, accept: Any) -> None:
        """While there is no room, newcomers wait in the system's queue for the listening port, which costs no file."""
        if self.capacity.free > 0:
            port.numberAccepts = min(port.numberAccepts, self.capacity.free)
            accept()
            return
        port.stopReading()
        for page in list(self.capacity.pages):
            page.give_way()
        asyncio.get_running_loop().call_later(LOOK_SECONDS, self._look_again, port)

    def _look_again(self, port: Any) -> None:
        if port.connected and not port.disconnecting:
            port.startReading()
