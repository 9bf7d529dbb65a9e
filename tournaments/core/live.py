"""Raises the versions of sources, and tells every web process. The processes draw the screens: see `tables.live`."""

import asyncio
import logging
import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple, TypedDict

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer
from django.conf import settings
from django.db import connection, transaction

from tournaments.models import Topic, sql

GROUP = "live"
_TABLE = Topic._meta.db_table
_SEND_SECONDS = 2
_FIRST_WITH_RETURNING = (3, 35)  # of SQLite
logger = logging.getLogger(__name__)

# The server's event loop, once it has a socket. Sending from another loop is slow, and unsafe in memory.
_loop: asyncio.AbstractEventLoop | None = None
_held: ContextVar["list[Announcement] | None"] = ContextVar("held", default=None)
_sending: set[asyncio.Task[None]] = set()


class Stale(NamedTuple):
    announced: set[str]
    unannounced: set[str]  # the hubs' sweep finds these
    unsettled: set[int]  # events that may have something to do about it, such as open a table that is now free


class Announcement(TypedDict):
    type: str
    versions: dict[str, int]
    steps: dict[str, Any]  # by source: all that differs from its previous version, so that nobody has to read it


def layer() -> BaseChannelLayer:
    configured = get_channel_layer()
    assert configured is not None
    return configured


def send_on(loop: asyncio.AbstractEventLoop) -> None:
    global _loop
    _loop = loop


def publish(
    sources: Collection[str], unannounced: Collection[str] = (), steps: Mapping[str, Any] | None = None
) -> None:
    """Raises the sources' versions now and announces them after commit. Call it last: it locks their rows."""
    raised: dict[str, int] = {}
    for batch in sql.in_batches(sorted({*sources, *unannounced})):
        raised |= _raise(batch)
    if sources:
        announced = {source: raised[source] for source in sources}
        announcement = Announcement(type="changed", versions=announced, steps=dict(steps or {}))
        transaction.on_commit(lambda: _announce(announcement), robust=True)


def _raise(sources: list[str]) -> dict[str, int]:
    rows = ", ".join(["(%s, 1)"] * len(sources))
    upsert = (
        f"INSERT INTO {_TABLE} (name, version) VALUES {rows} "
        f"ON CONFLICT (name) DO UPDATE SET version = {_TABLE}.version + 1"
    )
    if connection.vendor != "sqlite" or sqlite3.sqlite_version_info >= _FIRST_WITH_RETURNING:
        return dict(sql.values(f"{upsert} RETURNING name, version", *sources))
    sql.values(upsert, *sources)
    return versions(sources)


def versions(sources: Collection[str]) -> dict[str, int]:
    select = f"SELECT name, version FROM {_TABLE} WHERE name"
    if connection.vendor == "postgresql":  # whose driver is slow over the thousands of values in a sweep
        found = sql.values(f"{select} = ANY(string_to_array(%s, ' '))", " ".join(sources))
    else:
        found = sql.values_among(f"{select} IN ({{}})", sources)
    return dict.fromkeys(sources, 0) | dict(found)


@contextmanager
def holding(announcements: list[Announcement]) -> Iterator[None]:
    """Adds to the list what would have been announced, for `send_all`."""
    outer = _held.set(announcements)
    try:
        yield
    finally:
        _held.reset(outer)


def send_all(announcements: list[Announcement]) -> None:
    """On the server's event loop."""
    for announcement in announcements:
        _sending.add(task := asyncio.create_task(_send(announcement)))
        task.add_done_callback(_sending.discard)


def _announce(announcement: Announcement) -> None:
    if (held := _held.get()) is not None:
        held.append(announcement)
    elif _loop is not None and _loop.is_running():
        asyncio.run_coroutine_threadsafe(_send(announcement), _loop)
    elif not settings.EMBEDDED:
        async_to_sync(_send)(announcement)


async def _send(announcement: Announcement) -> None:
    try:
        async with asyncio.timeout(_SEND_SECONDS):
            await layer().group_send(GROUP, dict(announcement))
    except Exception as error:
        # The change is committed, and the hubs will find it by its version.
        logger.warning("Could not announce a change: %r", error)
