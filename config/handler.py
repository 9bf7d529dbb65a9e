"""Runs each request whole on one of a few lasting threads.

Django's own ASGI handler starts a thread and a database connection for every request, and changes thread twice for
each middleware, which cost more than a dealer's tap itself. In a rush of sign-ups, hundreds of its threads would also
slow the one that holds the event's lock, and stand in line ahead of every dealer.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.http import HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.urls import set_script_prefix

# Requests wait in order for a thread of their lane. With the hub's four, these fit PostgreSQL's pool.
THREADS = {"phones-changes": 2, "phones-pages": 2, "others": 8}


def lane(method: str, path: str) -> str:
    if not path.startswith("/play/"):
        return "others"
    return "phones-changes" if method == "POST" else "phones-pages"  # so a page does not wait for the event's lock


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.lanes = {name: ThreadPoolExecutor(count, name) for name, count in THREADS.items()}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)  # before it takes a thread, so a slow phone holds none
        except RequestAborted:
            return
        threads = self.lanes[lane(scope["method"], scope["path"])]
        answer = asyncio.get_running_loop().run_in_executor(threads, self._respond, scope, body)
        # A change keeps its place in line even if its browser tires of waiting. The retry then gets its outcome.
        await self.send_response(await (asyncio.shield(answer) if scope["method"] == "POST" else answer), send)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        with body:
            set_script_prefix(get_script_prefix(scope))
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response = refusal if request is None else self.get_response(request)
            assert response is not None
            try:
                return _whole(response) if isinstance(response, StreamingHttpResponse) else response
            finally:
                response.close()  # which gives back this thread's connection


def _whole(streaming: StreamingHttpResponse) -> HttpResponse:
    """Only static files stream, and they are all small."""
    whole = HttpResponse(streaming.getvalue(), status=streaming.status_code)
    whole.headers, whole.cookies = streaming.headers, streaming.cookies
    return whole
