"""Locks between processes. Each is an empty SQLite database, which works on every system and ends with its process."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from rules_engine.errors import Refusal


class Busy(Refusal):
    pass


@contextmanager
def held(path: Path, *, shared: bool = False, wait_seconds: float = 0) -> Iterator[None]:
    try:
        lock = sqlite3.connect(path, timeout=wait_seconds, isolation_level=None)
    except sqlite3.Error as error:
        raise Refusal(f"FLOORCALL_DATA_DIR: cannot use {path}: {error}.") from error
    with closing(lock):
        try:
            lock.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            lock.execute("SELECT * FROM sqlite_master").fetchall()
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Busy(f"Another Floorcall is holding {path}. Try again when it has finished.") from error
            raise Refusal(f"FLOORCALL_DATA_DIR: cannot use {path}: {error}.") from error
        yield
