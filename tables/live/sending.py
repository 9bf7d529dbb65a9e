"""Gives each socket that has something to send its turn.

Waking a task for each of a festival's sockets would take longer than sending to them, so one task goes through them.
"""

import asyncio
import contextvars
from collections import deque
from collections.abc import Awaitable, Callable


class Turns:
    def __init__(self) -> None:
        self._waiting: deque[Callable[[], Awaitable[None]]] = deque()
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_one_coming = False

    def add(self, turn: Callable[[], Awaitable[None]]) -> None:
        """A turn that has to wait holds up no other."""
        self._waiting.append(turn)
        self._call_one()

    def _call_one(self) -> None:
        if not self._is_one_coming:
            self._is_one_coming = True
            self._tasks.add(task := asyncio.create_task(self._work(), context=contextvars.Context()))
            task.add_done_callback(self._tasks.discard)

    async def _work(self) -> None:
        self._is_one_coming = False
        while self._waiting:
            turn = self._waiting.popleft()
            if self._waiting:
                self._call_one()  # which finds nothing left to do, unless this turn waits
            await turn()
