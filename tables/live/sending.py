"""Gives each socket that has something to send its turn.

Waking a task for each of a festival's sockets would take longer than sending to them, so one task goes through them.
"""

import asyncio
import contextvars
import math
from collections import deque
from collections.abc import Awaitable, Callable


class Turns:
    def __init__(self, at_once: float = math.inf) -> None:
        """After `at_once` turns, the event loop sees to its other work."""
        self._at_once = at_once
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
        taken = 0
        while self._waiting and taken < self._at_once:
            taken += 1
            turn = self._waiting.popleft()
            if self._waiting:
                self._call_one()  # which finds nothing left to do, unless this turn waits or is the last at once
            await turn()
