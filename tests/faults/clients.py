"""What a browser does, over real connections: a floor that taps, and a screen that listens."""

import http.client
import json
import re
import time
from contextlib import closing, contextmanager
from html import unescape
from urllib.parse import urlencode

from websockets.sync.client import connect

from tests.processes import HOST, PATIENCE
from tournaments.accounts.services import links
from tournaments.models import Link

CSRF = "c" * 32


class Floor:
    """The night's director, let in by a reusable link."""

    def __init__(self, server, night):
        self.server, self.code, self.cookie = server, night.code, ""
        token = links.issue(Link.Kind.DEMO, night.event.starts_at, staff=night.director)
        _, headers, _ = self._request("GET", f"/demo/{token}/")
        self.cookie = f"{headers['Set-Cookie'].partition(';')[0]}; floorcall_csrf={CSRF}"

    def tap(self, path, key="", **values):
        headers = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": CSRF, "X-Request-Key": key}
        status, _, body = self._request("POST", path.format(self.code), urlencode(values), headers)
        assert status == 200, f"{body}\n{self.server.output}"
        return json.loads(body)

    def _request(self, method, path, body=None, headers=None):
        with closing(http.client.HTTPConnection(HOST, self.server.port, timeout=PATIENCE)) as connection:
            connection.request(
                method, path, body, {"Accept": "application/json", "Cookie": self.cookie} | (headers or {})
            )
            response = connection.getresponse()
            return response.status, response.headers, response.read()


class Screen:
    def __init__(self, socket):
        self.socket = socket
        self.greeting = json.loads(socket.recv(PATIENCE))

    def next_time(self):
        """The server's time, which must come before any new timeline."""
        while "now" not in (message := json.loads(self.socket.recv(PATIENCE))):
            assert not message["topic"].startswith("clock:")
        return message["now"]

    def clock(self):
        """The next timeline to arrive."""
        deadline = time.monotonic() + PATIENCE
        while True:
            message = json.loads(self.socket.recv(deadline - time.monotonic()))
            if message.get("topic", "").startswith("clock:"):
                return _timeline(message["html"])


@contextmanager
def lobby(server, night):
    with connect(f"ws://{HOST}:{server.port}/live/lobby/{night.code}/", origin=server.url, proxy=None) as socket:
        yield Screen(socket)


def level(timeline):
    return timeline["stages"][0]["name"]


def is_paused(timeline):
    return timeline["state"] == "paused"


def _timeline(html):
    return json.loads(unescape(re.search(r'data-timeline="(.*?)"', html)[1]))
