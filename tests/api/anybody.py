"""Reads the API with no token, at a night's own time."""

import time_machine

from tests.api.program import Program


def read(night, path="", **query):
    """`path` is under the night's event."""
    return read_at(night.now, f"/events/{night.code}{path}", **query)


def read_at(now, path, **query):
    if now is None:
        return Program().read(path, **query)
    with time_machine.travel(now, tick=False):
        return Program().read(path, **query)


def picked(answer, *names):
    return tuple(answer[name] for name in names)


def listed(page, *names):
    return [picked(item, *names) for item in page["items"]]
