"""daphne, set up for screens. Importing this installs Twisted's event loop, which only `serve` wants."""

import gc
import sys
import time
from collections.abc import Callable
from typing import Any

from channels.routing import get_default_application
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from twisted.internet import reactor

from tables.management.capacity import Capacity
from tables.management.connection_limits import BoundedSocket, bound

MAX_INCOMING = 1024  # a screen sends only pings
QUEUE = 2048  # connections that may wait to be accepted, where the system allows so many


class _Socket(BoundedSocket):
    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        if self.state != self.STATE_OPEN:
            return  # it has been dropped, and its consumer is about to be told
        # Framed here: daphne has one size limit for both directions, and a large floor's fragment runs to megabytes.
        frame = self.factory.prepareMessage(content.encode() if isinstance(content, str) else content, binary)
        unsent = frame.payloadHybi
        # Twisted would first ask the event loop whether the socket has room, which costs more than sending.
        if not self._backlog() and isinstance(sent := self.transport.writeSomeData(unsent), int):
            unsent = unsent[sent:]
        self.transport.write(unsent)


def run(host: str, port: int, capacity: Capacity, when_ready: Callable[[], None]) -> bool:
    """Serves until a signal stops it. Returns whether it could listen."""

    def before_first_connection() -> None:
        server.ws_factory.protocol = _Socket
        bound(server.http_factory, capacity)
        when_ready()

    class GuardedServer(Server):  # type: ignore[misc]
        def listen_success(self, port: Any) -> None:
            capacity.guard(port)
            super().listen_success(port)

    # Twisted times its calls by the time of day, so a clock set back an hour would stop daphne's checks for as long.
    reactor.seconds = time.monotonic  # type: ignore[method-assign, misc]
    [endpoint] = build_endpoint_description_strings(host=host, port=port)
    server = GuardedServer(
        get_default_application(),
        endpoints=[f"{endpoint}:backlog={QUEUE}"],
        websocket_timeout=-1,  # a lobby screen stays connected for days
        websocket_max_message_size=MAX_INCOMING,
        websocket_max_frame_size=MAX_INCOMING,
        ready_callable=before_first_connection,
    )
    # A full collection stops every screen while it walks the loaded code and thousands of sockets.
    gc.freeze()
    gc.set_threshold(10_000, 10, 50)
    # A thread gives up the interpreter at each query, and by default waits 5 ms to get it back from a busy one.
    sys.setswitchinterval(0.0005)
    server.run()
    return bool(server.listening_addresses)
