"""An overlay, over a real connection."""

import json
from contextlib import contextmanager
from datetime import datetime

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.processes import HOST, PATIENCE


class Overlay:
    def __init__(self, socket):
        self.socket = socket

    def next(self):
        message = json.loads(self.socket.recv(PATIENCE))
        assert list(message) == ["type", "now", "data"]
        return message | {"now": datetime.fromisoformat(message["now"])}

    def until(self, kind, wanted=lambda data: True):
        while (message := self.next())["type"] != kind or not wanted(message["data"]):
            pass
        return message

    def closed(self):
        with pytest.raises(ConnectionClosed) as ended:
            self.until("nothing")
        return ended.value.rcvd and (ended.value.rcvd.code, ended.value.rcvd.reason)


@contextmanager
def overlay(server, code, after="", **options):
    address = f"ws://{HOST}:{server.port}/api/v1/events/{code}/live{after}"
    with connect(address, proxy=None, open_timeout=PATIENCE, ping_interval=None, **options) as socket:
        yield Overlay(socket)
