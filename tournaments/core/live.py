"""Raises the versions of sources, and tells every web process. The processes draw the screens: see `tables.live`."""

import asyncio
import logging
from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple, TypedDict, TypeVar

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer
from django.conf import settings
from django.db import connection, transaction

from tournaments.models import Topic

T = TypeVar("T")
GROUP = "live"
_TABLE = Topic._meta.db_table
_BATCH = 500
_SEND_SECONDS = 2
logger = logging.getLogger(__name__)

# The server's event loop, once it has a socket. Sending from another loop is slow, and unsafe in memory.
_loop: asyncio.AbstractEventLoop | None = None


class Stale(NamedTuple):
    announced: set[str]
    unannounced: set[str]  # the hubs' sweep finds these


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
    with connection.cursor() as cursor:
        for batch in in_batches(sorted({*sources, *unannounced})):
            rows = ", ".join(["(%s, 1)"] * len(batch))
            cursor.execute(
                f"INSERT INTO {_TABLE} (name, version) VALUES {rows} "
                f"ON CONFLICT (name) DO UPDATE SET version = {_TABLE}.version + 1",
                batch,
            )
    if sources:
        announcement = Announcement(type="changed", versions=versions(sources), steps=dict(steps or {}))
        transaction.on_commit(lambda: _announce(announcement), robust=True)


def versions(sources: Collection[str]) -> dict[str, int]:
    found = dict.fromkeys(sources, 0)
    # In SQL, because a sweep asks for thousands, and the ORM takes longer over each name than the database does.
    with connection.cursor() as cursor:
        for batch in in_batches(sources):
            names = ", ".join(["%s"] * len(batch))
            cursor.execute(f"SELECT name, version FROM {_TABLE} WHERE name IN ({names})", batch)
            found.update(cursor.fetchall())
    return found


def in_batches(values: Collection[T]) -> Iterator[list[T]]:
    """Few enough for one query."""
    remaining = iter(values)
    while batch := list(islice(remaining, _BATCH)):
        yield batch


def _announce(announcement: Announcement) -> None:
    if _loop is not None and _loop.is_running():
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
