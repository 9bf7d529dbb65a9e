"""The threads on which sockets and the hub read the database."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import close_old_connections, connection

T = TypeVar("T")
_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="hub")


async def in_thread(read: Callable[..., T], *args: object) -> T:
    def run() -> T:
        try:
            return read(*args)
        finally:
            # PostgreSQL's connection goes back to its pool. SQLite's stays with the thread.
            if connection.vendor != "sqlite" or connection.errors_occurred:
                close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(_threads, run)
