"""The sheet that changes the clock."""

from datetime import datetime
from typing import TypedDict

from tables.cage.screens.closing_buttons import entry_button, sales_button
from tables.dealer.screens.parts import Button
from tables.floor.sheets.options import Option
from tournaments.events.selectors import timeline
from tournaments.models import Event


class ClockSheet(TypedDict):
    stage: int
    stages: list[Option]
    windows: list[Button]


def clock_context(event: Event, now: datetime) -> ClockSheet:
    stage = event.clock.at(now).stage
    indexes = sorted({*range(len(event.structure.stages)), stage, stage + 1})
    return ClockSheet(
        stage=stage,
        stages=[Option(one, stage_words(event, one) + " (now)" * (one == stage), one == stage + 1) for one in indexes],
        windows=[entry_button(event), sales_button(event)] if event.in_their_time else [entry_button(event)],
    )


def stage_words(event: Event, index: int) -> str:
    stage = event.structure.stage(index, event.rulebook.timing.past_last_level)
    return f"{timeline.stage_name(event, index)}: {timeline.describe(stage)}"
