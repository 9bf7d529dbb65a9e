"""Runs two taps in the worst order, every time.

The first runs until it has made its checks and is about to write. The second then runs until it gets as far, or
until PostgreSQL makes it wait. Only then does the first go on and commit, and after it the second. If the first
has to wait for the second, both go on.
"""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from tests.processes import PATIENCE, wait_for


class _Runner:
    def __init__(self, pool, tap, statement, occurrence):
        self.statement, self.to_pass = statement, occurrence
        self.held, self.released = threading.Event(), threading.Event()
        self.backend = 0
        self.future = pool.submit(self._run, tap)

    def _run(self, tap):
        try:
            connection.ensure_connection()
            self.backend = connection.connection.info.backend_pid
            with connection.execute_wrapper(self._hold):
                return tap()
        finally:
            connection.close()

    def _hold(self, execute, sql, *rest):
        if re.match(self.statement, sql):
            self.to_pass -= 1
            if self.to_pass == 0:
                self.held.set()
                assert self.released.wait(2 * PATIENCE)
        return execute(sql, *rest)

    def waits_for(self, other):
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_blocking_pids(%s)", [self.backend])
            return other.backend in cursor.fetchone()[0]

    def finish(self):
        self.released.set()
        return self.future.result(PATIENCE)


def race(first_tap, second_tap, *, held_before="INSERT|UPDATE|DELETE", occurrence=1, second_held_before=None):
    """Returns both outcomes. Each tap is held before that `occurrence` of SQL that starts as `held_before` does."""
    runners = []
    with ThreadPoolExecutor(2) as pool:
        try:
            runners.append(first := _Runner(pool, first_tap, held_before, occurrence))
            wait_for(lambda: first.held.is_set() or first.future.done(), "the first tap")
            assert first.held.is_set(), f"The first tap never ran {held_before}: {first.finish()}"
            runners.append(second := _Runner(pool, second_tap, second_held_before or held_before, occurrence))
            wait_for(lambda: second.held.is_set() or second.waits_for(first) or second.future.done(), "the second tap")
            assert not second.future.done(), f"The second tap ended before the race: {second.finish()}"
            first.released.set()
            wait_for(lambda: first.future.done() or first.waits_for(second), "the first tap to end")
            second.released.set()
            return first.finish(), second.finish()
        finally:
            for runner in runners:
                runner.released.set()
