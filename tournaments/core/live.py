"""Tells every web process which topics have changed. The processes render them: see `tables.live.hub`."""

import asyncio
import logging
from collections.abc import Collection
from itertools import islice

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer
from django.conf import settings
from django.db import connection, transaction

from tournaments.models import Topic

GROUP = "live"
_BATCH = 500
_SEND_SECONDS = 2
logger = logging.getLogger(__name__)

# The server's event loop, once it has a socket. Sending from another loop is slow, and unsafe in memory.
_loop: asyncio.AbstractEventLoop | None = None


def layer() -> BaseChannelLayer:
    configured = get_channel_layer()
    assert configured is not None
    return configured


def send_on(loop: asyncio.AbstractEventLoop) -> None:
    global _loop
    _loop = loop


def publish(topics: Collection[str], unannounced: Collection[str] = ()) -> None:
    """Raises the topics' versions now and announces them after commit. Call it last: it locks their rows."""
    names = sorted({*topics, *unannounced})
    if not names:
        return
    table = Topic._meta.db_table
    remaining = iter(names)
    with connection.cursor() as cursor:
        while batch := list(islice(remaining, _BATCH)):
            rows = ", ".join(["(%s, 1)"] * len(batch))
            cursor.execute(
                f"INSERT INTO {table} (name, version) VALUES {rows} "
                f"ON CONFLICT (name) DO UPDATE SET version = {table}.version + 1",
                batch,
            )
    transaction.on_commit(lambda: _announce(sorted(topics)), robust=True)


def versions(topics: Collection[str]) -> dict[str, int]:
    found = dict.fromkeys(topics, 0)
    remaining = iter(topics)
    # In SQL, because a sweep asks for thousands, and the ORM takes longer over each name than the database does.
    with connection.cursor() as cursor:
        while batch := list(islice(remaining, _BATCH)):
            names = ", ".join(["%s"] * len(batch))
            cursor.execute(f"SELECT name, version FROM {Topic._meta.db_table} WHERE name IN ({names})", batch)
            found.update(cursor.fetchall())
    return found


def _announce(names: list[str]) -> None:
    if _loop is not None and _loop.is_running():
        asyncio.run_coroutine_threadsafe(_send(names), _loop)
    elif not settings.EMBEDDED:
        async_to_sync(_send)(names)


async def _send(names: list[str]) -> None:
    try:
        await asyncio.wait_for(layer().group_send(GROUP, {"type": "changed", "topics": names}), _SEND_SECONDS)
    except Exception as error:
        # The change is committed, and the hubs will find it by its version.
        logger.warning("Could not announce a change: %r", error)
