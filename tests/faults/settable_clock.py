"""The product's settings, in a process whose time of day is off by the seconds in the data folder's `clock` file."""

import os
import threading
import time
from contextlib import suppress

import time_machine

from config.settings import *  # noqa: F403
from config.settings import DATA_DIR

_traveller, _offset = time_machine.travel(time.time()).start(), 0


def _follow():
    global _offset
    with suppress(OSError, ValueError):
        wanted = int((DATA_DIR / "clock").read_text())
        _traveller.shift(wanted - _offset)
        _offset = wanted


def _keep_following():
    while True:
        time.sleep(0.05)
        _follow()


def _start():
    threading.Thread(target=_keep_following, daemon=True).start()


_follow()
_start()
os.register_at_fork(after_in_child=_start)  # a Celery worker's slots
