"""What a socket has yet to read."""

from collections.abc import Callable
from typing import Any

PIECE_BYTES = 128 * 1024


class Backlog:
    """Twisted's pull producer (`IPullProducer`), which is registered only while its socket is behind.

    Twisted asks it for more whenever its own buffer is empty. So what waits can be measured here, and while nothing
    does, bytes can skip that buffer: filling it means asking the event loop for room, which costs more than sending.
    """

    def __init__(self, transport: Any, send_now: Callable[[bytes], int]) -> None:
        """`send_now` gives the system what it will take at once, and returns how many bytes that was."""
        self._transport, self._send_now = transport, send_now
        self._waiting, self._is_behind = bytearray(), False

    @property
    def size(self) -> int:
        """In bytes, leaving out the piece that Twisted holds."""
        return len(self._waiting)

    def send(self, data: bytes) -> None:
        if self._is_behind:
            self._waiting += data
        elif (sent := self._send_now(data)) < len(data):
            self._waiting += data[sent:]
            self._is_behind = True
            self._transport.registerProducer(self, False)

    def resumeProducing(self) -> None:
        if self._waiting:
            piece = bytes(self._waiting[:PIECE_BYTES])
            del self._waiting[:PIECE_BYTES]
            self._transport.write(piece)
        else:
            self._is_behind = False
            self._transport.unregisterProducer()  # or the connection could never finish closing

    def stopProducing(self) -> None:
        self._waiting.clear()
        self._is_behind = False
