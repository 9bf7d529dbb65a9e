"""The editor of a blind structure, for an event or for a rulebook."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypedDict

from rules_engine.rules.rulebook import Rulebook
from rules_engine.structure.blinds import Level, Stage
from tournaments.core.filters import commas


@dataclass(frozen=True)
class StageRow:
    """As it is typed. The defaults are those of a row that has just been added."""

    is_level: bool
    minutes: int = 10
    small_blind: str = ""
    big_blind: str = ""
    ante: str = ""
    colour_up: str = ""
    is_optional: bool = False
    has_begun: bool = False
    may_add_below: bool = True


class BlindsPage(TypedDict):
    rows: list[StageRow]
    new_level: StageRow
    new_break: StageRow
    has_begun: bool
    shared_minutes: int | None
    rule: str
    may_replace: bool  # with a designed or an imported structure
    seen: str


def blinds_page(
    stages: Sequence[Stage], rulebook: Rulebook, seen: str, *, begun: int = 0, may_replace: bool = False
) -> BlindsPage:
    """`begun` counts the stages that have, which are fixed."""
    return BlindsPage(
        rows=[
            replace(_row(stage), has_begun=number <= begun, may_add_below=number >= begun)
            for number, stage in enumerate(stages, 1)
        ],
        new_level=StageRow(is_level=True),
        new_break=StageRow(is_level=False),
        has_begun=begun > 0,
        shared_minutes=_shared_minutes(stages[begun:]),
        rule=rulebook.timing.cite("past_last_level"),
        may_replace=may_replace,
        seen=seen,
    )


def _row(stage: Stage) -> StageRow:
    if not isinstance(stage, Level):
        return StageRow(is_level=False, minutes=stage.minutes, colour_up=stage.colour_up, is_optional=stage.optional)
    return StageRow(
        is_level=True,
        minutes=stage.minutes,
        small_blind=commas(stage.small_blind),
        big_blind=commas(stage.big_blind),
        ante=commas(stage.ante) if stage.ante else "",
    )


def _shared_minutes(stages: Sequence[Stage]) -> int | None:
    """The levels' length, if they all have the same."""
    lengths = {stage.minutes for stage in stages if isinstance(stage, Level)}
    return lengths.pop() if len(lengths) == 1 else None
