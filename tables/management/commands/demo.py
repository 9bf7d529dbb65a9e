import json
from typing import Any

from django.core.management import CommandParser
from django.urls import reverse
from django.utils import timezone

from rules_engine.rules.rulebook import DEFAULT_PRESET
from tables.management import base
from tables.simulation import demo


class Command(base.Command):
    help = "Adds a running sample event in an organisation of its own, and prints its links and an API token."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--rulebook", default=DEFAULT_PRESET, metavar="NAME")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        chosen = base.rulebook(options["rulebook"])  # refuses an unknown name before the database is touched
        base.migrate()
        made = demo.create(chosen, timezone.now())
        if options["json"]:
            self.stdout.write(json.dumps({**made.paths, "event": made.event, "api_token": made.api_token}))
        else:
            self.stdout.write("A sample event is running. Open these paths on your Floorcall server:")
            for screen, path in made.paths.items():
                self.stdout.write(f"  {screen:9}{path}")
            self.stdout.write(f"A television that opens {reverse('television')} is paired from the floor's More.")
            self.stdout.write("\n".join(made.for_programs()))
