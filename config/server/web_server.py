"""daphne, set up for screens. Importing this installs Twisted's event loop, which only `serve` wants."""

import gc
import sys
from collections.abc import Callable

from channels.routing import get_default_application
from daphne.endpoints import build_endpoint_description_strings

from config.server.capacity import Capacity
from config.server.daphne_internals import BoundedServer

MAX_INCOMING = 1024  # a screen sends only pings
QUEUE = 2048  # connections that may wait to be accepted, where the system allows so many


def run(host: str, port: int, capacity: Capacity, when_ready: Callable[[], None]) -> bool:
    """Serves until a signal stops it. Returns whether it could listen."""
    [endpoint] = build_endpoint_description_strings(host=host, port=port)
    server = BoundedServer(
        get_default_application(),
        capacity,
        endpoints=[f"{endpoint}:backlog={QUEUE}"],
        websocket_timeout=-1,  # a lobby screen stays connected for days
        websocket_max_message_size=MAX_INCOMING,
        websocket_max_frame_size=MAX_INCOMING,
        ready_callable=when_ready,
    )
    # A collection stops every screen. Young objects go in small lots, and thousands of sockets are seldom walked.
    gc.freeze()
    gc.set_threshold(1_500, 4, 600)
    # A thread gives up the interpreter at each query, and by default waits 5 ms to get it back from a busy one.
    sys.setswitchinterval(0.0005)
    server.run()
    return bool(server.listening_addresses)
