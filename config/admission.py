"""Lets phones' requests in a few at a time, in the order that they came.

Django gives each request a thread and a database connection at once. In a rush of sign-ups, hundreds of those would
slow the one that holds the event's lock, use up PostgreSQL's pool, and stand in line ahead of every dealer.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from typing import Any

AT_ONCE = 2
Application = Callable[[Any, Any, Any], Awaitable[None]]


def phones_in_turn(application: Application) -> Application:
    changes, pages = asyncio.Semaphore(AT_ONCE), asyncio.Semaphore(AT_ONCE)  # so a page does not wait for the lock

    async def admit(scope: Any, receive: Any, send: Any) -> None:
        # daphne has the whole body before it calls, so a slow phone holds no turn.
        turn = changes if scope["method"] == "POST" else pages
        async with turn if scope["path"].startswith("/play/") else nullcontext():
            await application(scope, receive, send)

    return admit
