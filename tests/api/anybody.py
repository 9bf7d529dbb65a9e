"""Reads the API with no token, at a night's own time."""

from functools import cache

import time_machine

from tables.api.root import api
from tests.api.program import Program


@cache
def document():
    return api.get_openapi_schema(path_prefix="/")


def public_operations():
    """By address, each that the document gives with no token."""
    operations = [(path, one) for path, methods in document()["paths"].items() for one in methods.values()]
    return [(path, one) for path, one in operations if not one.get("security")]


def public_paths(night, league=None, festival=None):
    """By operation, the addresses of all that is public around this night. One of a new kind is a KeyError."""
    owners = {"events": night, "venues": night.venue, "leagues": league, "festivals": festival}
    found = {}
    for path, operation in public_operations():
        if owner := owners[path.split("/")[1]]:
            found[operation["operationId"]] = path.format(code=owner.code)
    return found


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
