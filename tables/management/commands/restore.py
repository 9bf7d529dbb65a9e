from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.utils import timezone

from tables.management import base
from tables.operations.backups import restore


class Command(base.Command):
    help = "Replaces all the data with a backup's, and keeps a copy of what it replaces. Stop the server first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` wrote, or one of the rolling backups")

    def handle(self, *args: Any, **options: Any) -> None:
        restored = restore.from_file(options["file"], timezone.now())
        self.stdout.write(f"Restored the data as it was at {restored.taken_at:%Y-%m-%d %H:%M:%S} UTC.")
        if restored.replaced:
            self.stdout.write(f"What it replaced is in {restored.replaced}")
        if not restored.same_key:
            self.stdout.write("The backup was made with another secret key, so the staff will have to sign in again.")
