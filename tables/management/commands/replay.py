"""Replays PHH hand histories. Needs no database."""

import json
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from rules_engine.errors import Refusal
from rules_engine.hands.phh.fields import MOST_ITEMS
from rules_engine.hands.phh.files import MOST_BYTES, MOST_HANDS
from rules_engine.hands.phh.reading import Answer, replay_file
from rules_engine.hands.rules import Betting
from rules_engine.rules.rulebook import preset


class Command(BaseCommand):
    help = (
        "Replays PHH hand histories and says where each hand stands. A file may hold up to "
        f"{MOST_BYTES // 1_000_000} MB and {MOST_HANDS:,} hands, and a hand up to {MOST_ITEMS:,} actions."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a .phh or .phhs file")
        parser.add_argument("--json", action="store_true", help="print one JSON object for each hand")

    def handle(self, *args: Any, **options: Any) -> None:
        failed = False
        for path in options["files"]:
            shown = path if path.isprintable() else ascii(path)
            for name, answer in _answers(Path(path), shown):
                failed |= "error" in answer
                if options["json"]:
                    self.stdout.write(json.dumps(answer))
                elif name is None:
                    self.stderr.write(answer["error"])
                elif "error" in answer:
                    self.stderr.write(f"{shown}: {answer['error']}. {answer.get('rule', '')}".rstrip())
                else:
                    self.stdout.write(f"{shown}, hand {name}: {_in_words(answer)}")
        if failed:
            # Each fault has had its line; a CommandError would add another.
            raise SystemExit(1)


def _answers(path: Path, shown: str) -> Iterator[tuple[str | None, Answer]]:
    """Each hand's name and answer, or no name and an error if the whole file is at fault."""
    try:
        with path.open("rb") as file:
            hands = replay_file(file.read(MOST_BYTES + 1), _betting)
    except OSError as error:
        yield None, {"error": f"{shown}: cannot be read: {error.strerror}"}
    except Refusal as refusal:
        yield None, {"error": f"{shown}: {refusal.message}"}
    else:
        yield from ((hand.name, hand.answer) for hand in hands)


def _betting(rulebook: str) -> Betting:
    return preset(rulebook).rulebook.betting


def _in_words(answer: Answer) -> str:
    if "stacks" in answer:
        return "over; " + ", ".join(f"p{player} has {stack:,}" for player, stack in enumerate(answer["stacks"], 1))
    if answer["to_act"] is None:
        return "waiting for cards"
    call_to, least, most = answer["call_to"], answer["min_to"], answer["max_to"]
    stay, verb = (f"{call_to:,} to stay in", "raise to") if call_to else ("may check", "bet")
    if least is None:
        return f"p{answer['to_act']} to act; {stay}; may not raise"
    sizes = f"{least:,}" if least == most else f"between {least:,} and {most:,}"
    return f"p{answer['to_act']} to act; {stay}; may {verb} {sizes}"
