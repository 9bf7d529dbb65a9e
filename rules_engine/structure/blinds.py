"""A blind structure: levels and breaks in order. Both are *stages*, counted from 0; levels are numbered from 1."""

from datetime import timedelta
from itertools import count
from math import gcd
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules_engine.rules.setting import Frozen

MAX_CHIPS = 10**12
MAX_STAGES = 200
MAX_MINUTES = 600
CHIP_VALUES = (1, 5, 25, 100, 500, 1_000, 5_000, 25_000, 100_000)

PastLast = Literal["double", "repeat"]


class Level(Frozen):
    kind: Literal["level"] = "level"
    small_blind: int = Field(ge=1, le=MAX_CHIPS)
    big_blind: int = Field(ge=1, le=MAX_CHIPS)
    ante: int = Field(default=0, ge=0, le=MAX_CHIPS)
    minutes: int = Field(ge=1, le=MAX_MINUTES)

    @model_validator(mode="after")
    def _blinds_in_order(self) -> Self:
        if self.small_blind > self.big_blind:
            raise ValueError(f"the small blind ({self.small_blind:,}) is more than the big blind ({self.big_blind:,})")
        return self

    def doubled(self, times: int) -> "Level":
        """Doubling stops short of MAX_CHIPS, so that a clock left running cannot overflow anything."""
        room = (MAX_CHIPS // max(self.big_blind, self.ante)).bit_length() - 1
        factor = 2 ** min(times, room)
        return self.model_copy(
            update={name: getattr(self, name) * factor for name in ("small_blind", "big_blind", "ante")}
        )


class Break(Frozen):
    kind: Literal["break"] = "break"
    minutes: int = Field(ge=1, le=MAX_MINUTES)
    colour_up: str = Field(default="", max_length=40)  # the chips that leave play, in the house's words: "25s"
    optional: bool = False  # the floor takes it or skips it


Stage = Level | Break


def length(stage: Stage) -> timedelta:
    return timedelta(minutes=stage.minutes)


class Structure(Frozen):
    version: Literal[1] = 1
    stages: tuple[Annotated[Stage, Field(discriminator="kind")], ...] = Field(max_length=MAX_STAGES)

    @model_validator(mode="after")
    def _starts_and_ends_with_a_level(self) -> Self:
        if not self.stages:
            raise ValueError("a structure needs at least one level")
        if isinstance(self.stages[0], Break) or isinstance(self.stages[-1], Break):
            raise ValueError("a structure starts and ends with a level, not a break")
        return self

    def stage(self, index: int, past_last: PastLast) -> Stage:
        """Any stage, however late: the last level repeats or doubles without end."""
        if index < len(self.stages):
            return self.stages[index]
        last = self.stages[-1]
        assert isinstance(last, Level)
        return last.doubled(index - len(self.stages) + 1) if past_last == "double" else last

    def level_from(self, index: int, past_last: PastLast) -> Level:
        """The level at this stage or, in a break, the one that follows it."""
        stages = (self.stage(later, past_last) for later in count(index))
        return next(stage for stage in stages if isinstance(stage, Level))

    def level_number(self, index: int) -> int:
        """The number of the level at this stage or, in a break, of the one before it."""
        return index + 1 - sum(isinstance(stage, Break) for stage in self.stages[: index + 1])

    def stage_after_level(self, number: int, *, after_break: bool) -> int:
        """The stage that starts when this level ends or, with `after_break`, when the next level starts."""
        levels = [index for index, stage in enumerate(self.stages) if isinstance(stage, Level)]
        if number >= len(levels):
            return len(self.stages) + number - len(levels)
        return levels[number] if after_break or number == 0 else levels[number - 1] + 1

    def next_break(self, index: int) -> int | None:
        later = range(index + 1, len(self.stages))
        return next((stage for stage in later if isinstance(self.stages[stage], Break)), None)

    def smallest_chip(self, index: int) -> int:
        """The largest usual chip that can pay every blind and ante since the last colour-up, and from here on."""
        colour_ups = [at for at, s in enumerate(self.stages[: index + 1]) if isinstance(s, Break) and s.colour_up]
        levels = [stage for stage in self.stages[max(colour_ups, default=0) :] if isinstance(stage, Level)]
        unit = gcd(*(amount for level in levels for amount in (level.small_blind, level.big_blind, level.ante)))
        return max(chip for chip in CHIP_VALUES if unit % chip == 0)
