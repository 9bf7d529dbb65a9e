import json
from collections.abc import Iterable
from typing import Any, get_args

from django.core.management import CommandParser

from rules_engine.errors import Refusal
from rules_engine.prizes.bounty_terms import Kind
from rules_engine.rules.rulebook import DEFAULT_PRESET
from tables.management import base, scratch
from tables.simulation import cash_games, flights, rehearsal, story
from tables.simulation.sample import Sample
from tables.simulation.trace import Line, Trace
from tournaments.days.services.planning import MOST_FLIGHTS
from tournaments.events.services.events import MAX_CAPACITY

MOST_HANDS = 100_000


class Command(base.Command):
    help = "Has bots play a whole event, on a virtual clock and a throw-away database, to show how long it lasts."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--rulebook", default=DEFAULT_PRESET, metavar="NAME", help="a preset, or an exported .toml file"
        )
        parser.add_argument("--players", type=int, required=True, metavar="N")
        parser.add_argument("--seed", type=int, default=1, help="the same seed gives the same event")
        parser.add_argument(
            "--hands", type=int, default=300, metavar="N", help="ends a cash game; a tournament plays on"
        )
        parser.add_argument("--flights", type=int, metavar="N", help="of --players entries each, and then a day 2")
        parser.add_argument("--bounty", choices=get_args(Kind), help="adds a tenth of the price as a bounty")
        parser.add_argument("--json", action="store_true", help="print a line for each happening")

    def handle(self, *args: Any, **options: Any) -> None:
        chosen, players, seed = base.rulebook(options["rulebook"]), options["players"], options["seed"]
        if not 2 <= players <= MAX_CAPACITY:
            raise Refusal(f"--players must be from 2 to {MAX_CAPACITY:,}, not {players}.")
        if not 1 <= options["hands"] <= MOST_HANDS:
            raise Refusal(f"--hands must be from 1 to {MOST_HANDS:,}, not {options['hands']}.")
        count, bounty = options["flights"], options["bounty"]
        if count is not None and not 1 <= count <= MOST_FLIGHTS:
            raise Refusal(f"--flights must be from 1 to {MOST_FLIGHTS}, not {count}.")
        if chosen.kind == "cash" and (count or bounty):
            raise Refusal(
                f"--{'flights' if count else 'bounty'} is for tournaments, and that rulebook is for cash games."
            )
        with scratch.database():
            if chosen.kind == "cash":
                self._cash(cash_games.begin(chosen, players, seed), seed, options["hands"], as_json=options["json"])
                return
            show = self._trace if options["json"] else self._tell
            if count:
                show(flights.each_day(chosen, players, seed, count, bounty), seed)
            else:
                show([rehearsal.begin(chosen, players, seed, bounty)], seed)

    def _cash(self, sample: Sample, seed: int, hands: int, *, as_json: bool) -> None:
        trace = Trace(sample.event)
        for _ in cash_games.play_out(sample, seed, hands):
            if as_json:
                self._print([*trace.chips(), *trace.hands()])
        if not as_json:
            self.stdout.write("\n".join(cash_games.summary(sample.event)))

    def _trace(self, days: Iterable[Sample], seed: int) -> None:
        trace = None
        for sample in days:
            trace = Trace(sample.event, trace)
            self._print(trace.chips())
            for untracked in rehearsal.play_out(sample, seed):
                self._print([*trace.hands(), *trace.chips(), *trace.untracked(untracked)])
            self._print(trace.chips())
        assert trace is not None
        self._print([trace.result()])

    def _print(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self.stdout.write(json.dumps(line))

    def _tell(self, days: Iterable[Sample], seed: int) -> None:
        for sample in days:
            if sample.event.tournament_id:
                self.stdout.write(f"\nDay {sample.event.day.label}")
            self._tell_day(sample, seed)

    def _tell_day(self, sample: Sample, seed: int) -> None:
        event, told = sample.event, None
        for _ in rehearsal.play_out(sample, seed):
            event.refresh_from_db()
            if told != event.announced_stage:
                told = event.announced_stage
                self.stdout.write(story.progress(event, sample.now))
                self.stdout.flush()
        event.refresh_from_db()
        self.stdout.write("\n".join(["", *story.summary(event)]))
