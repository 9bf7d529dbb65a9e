from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.utils import timezone

from rules_engine.errors import Refusal
from tables.management import base
from tables.operations.backups import archive, rows, take


class Command(base.Command):
    help = "Copies all the data to one file. The server can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the backup to write")

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"]
        _require_nothing_else_there(path)
        with base.database_to_itself():
            if not rows.is_set_up():
                raise Refusal("There is nothing to back up: Floorcall has never run on this data folder or database.")
            take.to_file(path, timezone.now())
        self.stdout.write(f"Backed up to {path}. It holds passwords' hashes and contact details, so keep it private.")


def _require_nothing_else_there(path: Path) -> None:
    """A slip of the hand must not overwrite the database, or any other file."""
    try:
        if not path.exists() or (path.is_file() and (not path.stat().st_size or archive.read(path))):
            return
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from error
    except Refusal:
        pass
    raise Refusal(f"{path} exists and is not a Floorcall backup, so it was left alone. Choose another name.")
