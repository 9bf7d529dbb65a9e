"""Tells each frame when to ask again, so that a crowd costs this process no more than a few dozen visitors do."""

import threading

POLLS_A_SECOND = 40
LONGEST_WAIT = 120.0


class Pace:
    """Each answer books the next free turn. While few are watching, that has passed before they would ask anyway."""

    def __init__(self) -> None:
        self._booked_until = 0.0
        self._booking = threading.Lock()

    def wait(self, now: float, usual: float) -> float:
        """In seconds."""
        with self._booking:
            self._booked_until = min(max(self._booked_until, now) + 1 / POLLS_A_SECOND, now + LONGEST_WAIT)
            return max(usual, self._booked_until - now)
