"""What a browser does, many at a time: it keeps cookies, taps, and holds a live screen open."""

import asyncio
import json
import re
import secrets
from contextlib import asynccontextmanager
from dataclasses import dataclass
from html import unescape
from time import perf_counter
from urllib.parse import urlencode

from django.conf import settings
from django.urls import reverse

from tests.bench.sockets import PING, Socket
from tests.factories import PASSWORD
from tests.processes import HOST, PATIENCE

GIVE_UP_SECONDS = 10  # as static/js/queue.js does
PING_SECONDS = 5  # as static/js/socket.js does
AT_ONCE = 20
_TOPIC = re.compile(rb'"topic": ?"([^"]+)"')


class Failed(Exception):
    """Something that the person holding the device would see as a fault."""


@dataclass(frozen=True)
class Response:
    status: int
    body: str
    at: float  # when the whole of it had come


class Device:
    def __init__(self, server, patience=GIVE_UP_SECONDS, **cookies):
        self.port, self.patience = server.port, patience
        self.cookies = {settings.CSRF_COOKIE_NAME: secrets.token_hex(16), **cookies}

    @property
    def cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    async def sign_in(self, staff):
        response = await self._request("POST", reverse("sign-in"), username=staff.user.username, password=PASSWORD)
        if response.status != 302:
            raise Failed(f"Signing in got status {response.status}.")
        return self

    async def get(self, path):
        response = await self._request("GET", path)
        if response.status != 200:
            raise Failed(f"A page got status {response.status}.")
        return response

    async def tap(self, path, **values):
        response = await self._request("POST", path, **values)
        if response.status == 409:
            raise Failed(f"A tap was refused: {json.loads(response.body)['message']}")
        if response.status != 200:
            raise Failed(f"A tap got status {response.status}.")
        # Facts are answered with a 200 once they are stored, even those that are refused.
        if refused := [one for one in json.loads(response.body).get("answers", ()) if not one["ok"]]:
            raise Failed(f"A tap was refused: {refused[0]['message']}")
        return response

    async def _request(self, method, path, **values):
        body = urlencode(values)
        headers = {
            "Host": f"{HOST}:{self.port}",
            "Cookie": self.cookie,
            "Accept": "application/json" if method == "POST" else "text/html",
            "Content-Type": "application/x-www-form-urlencoded",
            "Content-Length": len(body),
            "X-CSRFToken": self.cookies[settings.CSRF_COOKIE_NAME],
            "X-Request-Key": secrets.token_hex(16),
            "Connection": "close",
        }
        lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", body]
        try:
            async with asyncio.timeout(self.patience):
                reader, writer = await asyncio.open_connection(HOST, self.port)
                try:
                    writer.write("\r\n".join(lines).encode())
                    head = (await reader.readuntil(b"\r\n\r\n")).decode()
                    length = re.search(r"(?im)^content-length: (\d+)", head)
                    content = await (reader.readexactly(int(length[1])) if length else reader.read())
                finally:
                    writer.close()
        except (OSError, EOFError) as error:
            raise Failed(f"A request had no answer: {type(error).__name__}.") from error
        self.cookies |= dict(re.findall(r"(?im)^set-cookie: ([^=]+)=([^;]*)", head))
        return Response(int(head.split()[1]), content.decode(), perf_counter())


class Screen:
    """A live page. It keeps each topic's newest message, and decodes one only when somebody looks at it."""

    def __init__(self, device, kind, key):
        self.device, self.kind, self.path = device, kind, f"/live/{kind}/{key}/"
        self.topics, self.socket = None, None
        self._unread, self._read, self._at = {}, {}, None
        self._news = asyncio.Event()

    @property
    def fragments(self):
        """The newest HTML of each topic."""
        self._read |= {topic: json.loads(message)["html"] for topic, message in self._unread.items()}
        self._unread.clear()
        return self._read

    @property
    def html(self):
        """All that it shows, however that is split into topics."""
        return "".join(self.fragments.values())

    async def open(self):
        async with asyncio.timeout(PATIENCE):
            self.socket = await Socket.open(self.device.port, self.path, self.receive, self.device.cookie)
            await self._until(lambda: self.topics and {*self._read, *self._unread}.issuperset(self.topics))

    async def shows(self, check):
        """Returns when the fragment arrived with which the screen passed the check."""
        try:
            async with asyncio.timeout(GIVE_UP_SECONDS):
                await self._until(lambda: check(self.html))
        except TimeoutError:
            raise Failed(f"A change never reached a {self.kind} screen.") from None
        return self._at

    def receive(self, message, at):
        if topic := _TOPIC.search(message):
            self._unread[topic[1].decode()], self._at = message, at
            self._news.set()
        elif self.topics is None:
            self.topics = json.loads(message).get("topics")

    async def _until(self, check):
        while not check():
            self._news.clear()
            await self._news.wait()


def timeline(html):
    """The clock that a screen was given to count down."""
    return json.loads(unescape(re.search(r"""data-timeline=(["'])(.*?)\1""", html)[2]))


async def in_turns(jobs):
    """Runs a few at a time, for setting up."""
    jobs = iter(jobs)

    async def work():
        for job in jobs:
            await job

    await asyncio.gather(*(work() for _ in range(AT_ONCE)))


@asynccontextmanager
async def watching(screens, report, *, pings=True):
    """Holds the screens open. A socket that the server drops is an error."""
    pinging = None
    try:
        await in_turns(screen.open() for screen in screens)
        pinging = pings and asyncio.create_task(_ping(screens))
        yield
        report.error("A socket was dropped.", sum(screen.socket.lost for screen in screens))
    finally:
        if pinging:
            pinging.cancel()
        for screen in screens:
            if screen.socket:
                screen.socket.close()


async def sleep_until(moment):
    await asyncio.sleep(moment - perf_counter())


async def _ping(screens, slices=250):
    due = perf_counter()
    while True:
        for first in range(slices):
            await sleep_until(due := due + PING_SECONDS / slices)
            for screen in screens[first::slices]:
                screen.socket.send_frame(PING)
