"""Taking a backup."""

import os
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError

from rules_engine.errors import Refusal
from tables.operations.backups import archive, rows, scratch
from tournaments.tokens import digest


def to_file(path: Path, now: datetime, changes: str = "") -> None:
    manifest = archive.Manifest(
        format=1,
        taken_at=now,
        changes=changes,
        key_digest=digest(settings.SECRET_KEY),
        secret_key="" if key_is_configured() else settings.SECRET_KEY,
    )
    try:
        with scratch.database_file() as database:
            rows.export(database)
            archive.write(path, manifest, database, scratch.draft_beside(path, database))
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from error
    except (DatabaseError, sqlite3.Error) as error:
        raise Refusal(f"Cannot copy the database to {path}: {' '.join(str(error).split())}.") from error


def to_folder(kind: str, now: datetime, changes: str = "") -> Path:
    path = new_name(kind, now, ".zip")
    to_file(path, now, changes)
    return path


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def new_name(kind: str, now: datetime, suffix: str = "") -> Path:
    try:
        folder().mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot make {folder()}: {error.strerror}.") from error
    return folder() / dated_name(kind, now, suffix)


def dated_name(kind: str, now: datetime, suffix: str) -> str:
    """Names of one kind sort by age."""
    return f"{kind}-{now.astimezone(UTC):%Y%m%d-%H%M%S}Z{suffix}"


def key_is_configured() -> bool:
    return bool(os.environ.get("FLOORCALL_SECRET_KEY"))
