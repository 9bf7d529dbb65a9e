"""The clock as browsers need it: the stages ahead, already in words, so that they only have to count down."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import takewhile
from typing import NotRequired, TypedDict

from rules_engine.structure.blinds import Break, Level, PastLast, Stage
from rules_engine.structure.clock import Clock
from rules_engine.structure.rotation import Rotation
from rules_engine.structure.variants import Variant
from tournaments.days.selectors import ends
from tournaments.events.selectors import level_words, windows
from tournaments.models import Event

STAGES_AHEAD = 12  # how far a disconnected screen can roll on by itself


class StageAhead(TypedDict):
    index: int
    name: str
    is_break: bool
    colour_up: str
    new_deck: bool
    blinds: str
    ante: str
    big_blind: int  # or the big bet, in a level that has none
    next: str
    length: int
    ends: int | None
    break_starts: int | None
    # These are only for mixed games and limit structures.
    game: NotRequired[str]
    details: NotRequired[Sequence[str]]
    by_game: NotRequired[Sequence[str]]  # the amounts of each game of the rotation, or of the only one
    no_blinds: NotRequired[bool]


class Timeline(TypedDict):
    """Times are milliseconds of clock time after `since`, which is null while the clock stands."""

    state: str
    since: int | None
    stages: Sequence[StageAhead]
    has_breaks: bool
    optional_breaks: Sequence[int | None]  # when those that the floor may skip would start
    entry_open: bool
    entry_closes: int | None
    time_zone: str


def stage_name(event: Event, index: int) -> str:
    structure = event.structure
    is_break = isinstance(structure.stage(index, "repeat"), Break)
    return "Break" if is_break else f"Level {structure.level_number(index)}"


def describe(stage: Stage, rotation: Rotation | None = None) -> str:
    if isinstance(stage, Break):
        return f"{stage.minutes}-minute break" + " (optional)" * stage.optional
    return level_words.in_brief(stage, rotation)


def optional_break(event: Event, stage: int) -> int | None:
    """The stage of one that is on, or that comes next. Days share their structure, so they skip one once it is on."""
    near = enumerate(event.structure.stages[stage : stage + (1 if event.tournament_id else 2)], stage)
    return next((index for index, one in near if isinstance(one, Break) and one.optional), None)


def entry_closes(event: Event) -> str:
    if minutes := event.rulebook.entries.closes_minutes:
        is_later_day = event.tournament_id is not None and event.day.number > 1
        return f"{minutes} minutes after the first hand" + " of day 1, not counting the night" * is_later_day
    if not event.entry_levels:
        return "when play starts"
    structure = event.structure
    if event.entry_closes_stage > structure.stage_after_level(event.entry_levels, after_break=False):
        return f"after the break that follows level {event.entry_levels}"
    return f"when level {event.entry_levels} ends"


def timeline(event: Event, now: datetime) -> Timeline:
    clock, rules = event.clock, event.rulebook
    closes = _until(clock, event.entry_closes_stage) if event.entry_levels else None
    if rules.entries.closes_minutes:
        by_time = windows.closes_at(event)
        closes = (by_time - clock.since) // timedelta(milliseconds=1) if by_time and clock.since else None
    stage = max(clock.at(now).stage, event.announced_stage)  # the server's clock may just have been set back
    breaks = {index: one for index, one in enumerate(event.structure.stages) if isinstance(one, Break)}
    last = ends.clock_stops_after(event)
    first = stage if last is None else min(stage, last)
    stages = _stages(clock, first, rules.timing.past_last_level, rules.floor.new_decks, event.usual_game)
    return {
        "state": _state(event),
        "since": None if clock.since is None else round(clock.since.timestamp() * 1000),
        "stages": stages if last is None else _to_the_days_end(stages, last),
        "has_breaks": bool(breaks),
        "optional_breaks": [_until(clock, index) for index, one in breaks.items() if one.optional and index > stage],
        "entry_open": event.entry_open,
        "entry_closes": closes if event.entry_open and event.entry_override is None else None,
        "time_zone": event.venue.time_zone,
    }


def _stages(clock: Clock, first: int, past_last: PastLast, new_decks: bool, usual: Variant) -> Sequence[StageAhead]:
    structure, stages = clock.structure, list[StageAhead]()
    for index in range(first, first + STAGES_AHEAD):
        stage, level = structure.stage(index, past_last), structure.level_from(index, past_last)
        stages.append(
            {
                "index": index,
                "name": "Break" if isinstance(stage, Break) else f"Level {structure.level_number(index)}",
                "is_break": isinstance(stage, Break),
                "colour_up": stage.colour_up if isinstance(stage, Break) else "",
                "new_deck": new_decks and index > 0 and isinstance(stage, Level),
                "blinds": level_words.blinds(level),
                "ante": f"{level.ante:,}" if level.ante else "",
                "big_blind": level.measure,
                "next": describe(structure.stage(index + 1, past_last), structure.rotation),
                "length": stage.minutes * 60_000,
                "ends": _until(clock, index + 1),
                "break_starts": _until(clock, structure.next_break(index)),
            }
        )
        if structure.is_mixed:
            game, blinds, ante, details = level_words.lines(structure, level, usual)
            stages[-1].update({"game": game, "blinds": blinds, "ante": ante, "details": details})
            by_game = level_words.by_game(structure, level, usual)
            stages[-1].update({"by_game": by_game, "no_blinds": not level.big_blind})
    return stages


def _to_the_days_end(stages: Sequence[StageAhead], last: int) -> Sequence[StageAhead]:
    """So that no screen rolls on past the day's last level, or counts down to a break after it."""
    today = [stage for stage in stages if stage["index"] <= last]
    if today[-1]["index"] == last:
        today[-1]["next"] = "Bagging"
        for stage in takewhile(lambda one: not one["is_break"], reversed(today)):
            stage["break_starts"] = None
    return today


def _until(clock: Clock, stage: int | None) -> int | None:
    return None if stage is None else clock.time_until(stage) // timedelta(milliseconds=1)


def _state(event: Event) -> str:
    if not event.is_running:
        return "over" if event.is_over else "ready"
    if event.hand_for_hand:
        return "hand-for-hand"
    return "running" if event.clock_since else "paused"
