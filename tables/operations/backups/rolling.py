"""The backups that a server on SQLite takes by itself."""

import logging
import os
import shutil
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.models import Max, Sum

from rules_engine.errors import Refusal
from tables.operations import schema
from tables.operations.backups import archive, rows, take
from tables.operations.selectors.setbacks import SMALL_STEP
from tournaments.models import LogEntry, Topic, Venue

EVERY = timedelta(minutes=5)
KEPT, DAYS_KEPT = 12, 14
ROLLING, MISDATED = "rolling", "misdated"
SPARE_BYTES = 100_000_000  # a backup must never be what fills the disk
logger = logging.getLogger(__name__)


def take_if_due(now: datetime) -> None:
    if not Venue.objects.exists():
        return
    _set_aside_misdated(now)
    last, changes = _last(), _changes()
    if last and (last.changes == changes or now - last.taken_at < EVERY):
        return
    try:
        _require_room()
        logger.info("Backed up to %s", take.to_folder(ROLLING, now, changes))
    except Refusal as refusal:
        logger.warning("No backup was taken. %s", refusal.message)
        return
    _prune(ROLLING)


def take_before_migrating(now: datetime) -> None:
    if connection.vendor == "sqlite" and rows.is_set_up() and schema.needs_migrating():
        logger.info("Backed up to %s before migrating", take.to_folder("before-migrating", now))


def _set_aside_misdated(now: datetime) -> None:
    """Those that are dated ahead would pass for the newest. They are kept, as today's date may be the wrong one."""
    newest_possible = take.dated_name(ROLLING, now + SMALL_STEP, ".zip")
    ahead = [file for file in _files(ROLLING) if file.name > newest_possible]
    for file in ahead:
        os.utime(file)
        file.replace(file.with_name(file.name.replace(ROLLING, MISDATED)))
    if ahead:
        logger.warning("The clock has gone back. Backups renamed as %s: %s", MISDATED, len(ahead))
        _prune(MISDATED)


def _files(kind: str) -> list[Path]:
    return sorted(take.folder().glob(f"{kind}-*-*.zip"))


def _last() -> archive.Manifest | None:
    try:
        return archive.read(files[-1]) if (files := _files(ROLLING)) else None
    except Refusal:
        return None


def _changes() -> str:
    """A bet raises a version and logs nothing, and a change to the venue may do the reverse."""
    return f"{LogEntry.objects.aggregate(n=Max('pk'))['n']} {Topic.objects.aggregate(n=Sum('version'))['n']}"


def _size() -> int:
    return Path(connection.settings_dict["NAME"]).stat().st_size


def _require_room() -> None:
    if shutil.disk_usage(settings.DATA_DIR).free < 2 * _size() + SPARE_BYTES:
        raise Refusal("The disk is nearly full.")


def _prune(kind: str) -> None:
    files = _files(kind)
    last_of_each_day = {file.name.split("-")[1]: file for file in files}
    for file in set(files[:-KEPT]) - set(list(last_of_each_day.values())[-DAYS_KEPT:]):
        file.unlink(missing_ok=True)
