"""Runs each request whole on one of a few lasting threads, through Django's WSGI application.

Django's ASGI application starts a thread and a database connection for every request, and changes thread twice for
each middleware, which cost more than a dealer's tap itself. In a rush of sign-ups, hundreds of its threads would also
slow the one that holds the event's lock, and stand in line ahead of every dealer.

The ready-made adapters do not fit. asgiref's offers no choice of threads and never closes the response. a2wsgi's reads
the body on the thread. Both go back to the event loop for each piece of the answer.
"""

import asyncio
import sys
import threading
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.conf import settings

from config.api import names_a_token
from config.embeds import is_embed
from config.middleware import takes_a_picture
from tournaments.core import live
from tournaments.core.views.errors import is_for_api

# Requests wait in order for a thread of their lane. With the hub's four, these fit PostgreSQL's pool.
THREADS = {
    "phones-changes": 2,
    "phones-pages": 2,
    "programs-changes": 1,
    "programs-reads": 1,
    "strangers": 1,
    "pictures": 1,
    "others": 8,
}
# While anybody else is being answered, a stranger's request first waits for this long, so a crowd's polls still move.
GIVE_WAY_SECONDS = 0.01
_READS = ("GET", "HEAD", "OPTIONS")

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


def lane(method: str, path: str, *, has_token: bool = False) -> str:
    if takes_a_picture(path):  # each can need seconds, and hundreds of megabytes
        return "pictures"
    if is_for_api(path) and has_token:
        return "programs-reads" if method in _READS else "programs-changes"
    if is_for_api(path) or is_embed(path):  # so nobody else waits behind a crowd of polls
        return "strangers"
    if not path.startswith("/play/"):
        return "others"
    return "phones-changes" if method == "POST" else "phones-pages"  # so a page does not wait for the event's lock


class Handler:
    def __init__(self, application: WSGIApplication) -> None:
        self.application = application
        self.lanes = {name: ThreadPoolExecutor(count, name) for name, count in THREADS.items()}
        self.ahead_of_strangers, self.is_quiet = 0, threading.Event()
        self.is_quiet.set()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        body = await _read_body(receive)  # before it takes a thread, so a slow phone holds none
        if body is None:
            return
        has_token = any(name == b"authorization" and names_a_token(value) for name, value in scope.get("headers", ()))
        name, announcements = lane(scope["method"], scope["path"], has_token=has_token), list[live.Announcement]()
        respond, ahead = (self._respond_last, 0) if name == "strangers" else (self._respond, 1)
        coming = asyncio.get_running_loop().run_in_executor(self.lanes[name], respond, scope, body, announcements)
        self._count_ahead(ahead)
        try:
            # A change keeps its place in line even if its browser tires of waiting. The retry then gets its outcome.
            answer = await (coming if scope["method"] in _READS else asyncio.shield(coming))
            await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
            await send({"type": "http.response.body", "body": answer.body})
        finally:
            self._count_ahead(-ahead)
            # Screens are drawn after the answer. At the same time, the two would only take turns at the interpreter.
            coming.add_done_callback(lambda _: live.send_all(announcements))

    def _count_ahead(self, more: int) -> None:
        self.ahead_of_strangers += more
        if self.ahead_of_strangers:
            self.is_quiet.clear()
        else:
            self.is_quiet.set()

    def _respond_last(self, scope: Message, body: IO[bytes], announcements: list[live.Announcement]) -> Answer:
        """A thread of their own is not enough: a tap would wait for the interpreter after each of its queries."""
        self.is_quiet.wait(GIVE_WAY_SECONDS)
        return self._respond(scope, body, announcements)

    def _respond(self, scope: Message, body: IO[bytes], announcements: list[live.Announcement]) -> Answer:
        """The answer is gathered whole: only static files stream, and they are all small."""
        code, fields, content = 500, [], BytesIO()

        def start_response(status: str, headers: list[tuple[str, str]], exc_info: object = None) -> Callable[..., int]:
            nonlocal code, fields
            code = int(status[:3])
            fields = [(name.encode("ascii"), value.strip().encode("latin-1")) for name, value in headers]
            return content.write

        with body, live.holding(announcements):
            response = self.application(_environ(scope, body), start_response)
            try:
                content.writelines(response)
            finally:
                if hasattr(response, "close"):
                    response.close()  # which gives back this thread's connection
        return Answer(code, fields, content.getvalue())


async def _read_body(receive: Receive) -> IO[bytes] | None:
    """The body, positioned at its end, or None if the browser left before sending all of it."""
    body = SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE)  # noqa: SIM115 - its thread closes it
    while (message := await receive())["type"] == "http.request":
        body.write(message.get("body", b""))
        if not message.get("more_body"):
            return body
    body.close()
    return None


def _environ(scope: Message, body: IO[bytes]) -> WSGIEnvironment:
    """The request as PEP 3333 describes it."""
    root, length = scope.get("root_path", ""), body.tell()
    body.seek(0)
    host, port = scope.get("server") or ("unknown", 0)
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": root.encode().decode("latin-1"),
        "PATH_INFO": scope["path"].removeprefix(root).encode().decode("latin-1"),
        "QUERY_STRING": scope.get("query_string", b"").decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope.get('http_version', '1.1')}",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    if client := scope.get("client"):
        environ["REMOTE_ADDR"] = client[0]
    for name, value in scope.get("headers", ()):
        if b"_" in name:  # it would pass for the header with hyphens, which a proxy may vouch for
            continue
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
        environ[key] = f"{environ[key]},{text}" if key in environ else text
    environ.setdefault("CONTENT_LENGTH", str(length))  # a body that came in chunks states none
    return environ
