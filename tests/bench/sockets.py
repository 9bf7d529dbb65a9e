"""A WebSocket client that does next to nothing with a message but note when it came.

The `websockets` client spends longer on a message than its server does, so thousands of them in one process would
measure themselves, and flatter every ratio.
"""

import asyncio
import base64
import os
from time import perf_counter

from websockets.frames import Frame, Opcode

from tests.processes import HOST

PING = Frame(Opcode.TEXT, b"ping").serialize(mask=True)  # a screen's own, which the server answers with the time
# Every socket reads into this and copies out at once. A plain Protocol allocates 256 KB for each read.
_SCRATCH = memoryview(bytearray(256 * 1024))


class Socket(asyncio.BufferedProtocol):
    def __init__(self, on_message):
        self.on_message = on_message
        self.opened = asyncio.get_running_loop().create_future()
        self.lost = False
        self._buffer, self._message = bytearray(), b""

    @classmethod
    async def open(cls, port, path, on_message, cookie=""):
        transport, socket = await asyncio.get_running_loop().create_connection(lambda: cls(on_message), HOST, port)
        transport.write(
            f"GET {path} HTTP/1.1\r\nHost: {HOST}:{port}\r\nOrigin: http://{HOST}:{port}\r\nCookie: {cookie}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\n\r\n".encode()
        )
        await socket.opened
        return socket

    def send(self, data, opcode=Opcode.TEXT):
        self.send_frame(Frame(opcode, data).serialize(mask=True))

    def send_frame(self, frame):
        if not self.lost:
            self.transport.write(frame)

    def close(self):
        self.transport.abort()

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, error):
        self.lost = True
        if not self.opened.done():
            self.opened.set_exception(ConnectionError("The socket was refused."))

    def get_buffer(self, size_hint):
        return _SCRATCH

    def buffer_updated(self, size):
        at = perf_counter()
        self._buffer += _SCRATCH[:size]
        if not self.opened.done():
            head, ended, rest = self._buffer.partition(b"\r\n\r\n")
            if not ended:
                return
            if not head.startswith(b"HTTP/1.1 101"):
                self.close()
                return
            self._buffer = rest
            self.opened.set_result(None)
        while frame := take_frame(self._buffer):
            is_last, opcode, payload = frame
            if opcode == Opcode.PING:
                self.send(payload, Opcode.PONG)
            elif opcode == Opcode.CLOSE:
                self.close()
            elif opcode != Opcode.PONG:
                self._message += payload
                if is_last:
                    message, self._message = self._message, b""
                    self.on_message(message, at)


def take_frame(buffer):
    """Removes a server's frame from the front of the buffer, once the whole of it is there."""
    if len(buffer) < 2:
        return None
    start = {126: 4, 127: 10}.get(buffer[1], 2)
    end = start + (buffer[1] if start == 2 else int.from_bytes(buffer[2:start]))
    if len(buffer) < end:
        return None
    frame = bool(buffer[0] & 0x80), buffer[0] & 0x0F, bytes(buffer[start:end])
    del buffer[:end]
    return frame
