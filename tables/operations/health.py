"""Whether the parts that this process depends on are working."""

import logging

from django.conf import settings
from django.db import DatabaseError, InterfaceError, close_old_connections
from django.utils import timezone

from tables.models import Pulse
from tables.operations.selectors.outages import is_beating
from tables.operations.services import outages

OK, DOWN, NOT_SAVING, UNUSED, UNKNOWN = "ok", "down", "not saving", "unused", "unknown"
logger = logging.getLogger(__name__)

# A full disk can still be read, so only this process's last pulse shows it.
_saving = True
_logged: dict[str, str] = {}


def report() -> dict[str, str]:
    try:
        scheduler = OK if is_beating(Pulse.Part.SCHEDULER, timezone.now()) else DOWN
        database = OK if _saving else NOT_SAVING
    except (DatabaseError, InterfaceError):
        database, scheduler = DOWN, UNKNOWN
    return {"database": database, "redis": _redis_state(), "scheduler": scheduler}


def watch() -> None:
    """Gives this process's pulse, and logs each part that has gone down or come back since the last."""
    global _saving
    try:
        outages.beat(Pulse.Part.SERVER)
        _saving = True
    except (DatabaseError, InterfaceError) as error:
        if _logged.get("database", OK) == OK:
            logger.error("Cannot write to the database: %s", " ".join(str(error).split()))
        _saving = False
        close_old_connections()
    parts = report()
    _saving = _saving or parts["database"] == DOWN  # or its return would look like a full disk until the next pulse
    for part, state in parts.items():
        if state not in (UNUSED, UNKNOWN, _logged.get(part, OK)):
            logger.log(logging.INFO if state == OK else logging.WARNING, "Health: %s is %s", part, state)
            _logged[part] = state


def _redis_state() -> str:
    if settings.EMBEDDED:
        return UNUSED
    from tables.operations import redis_ping  # not at the top: the client takes 7 MB that a laptop has no use for

    return OK if redis_ping.answers() else DOWN
