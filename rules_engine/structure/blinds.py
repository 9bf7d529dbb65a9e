"""A blind structure: levels and breaks in order. Both are *stages*, counted from 0; levels are numbered from 1."""

from datetime import timedelta
from itertools import count
from math import gcd
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    Field,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    field_validator,
    model_serializer,
    model_validator,
)

from rules_engine.rules.setting import Frozen, Line
from rules_engine.structure import variants
from rules_engine.structure.rotation import Rotation

MAX_CHIPS = 10**12
MAX_STAGES = 200
MAX_MINUTES = 600
CHIP_VALUES = (1, 5, 25, 100, 500, 1_000, 5_000, 25_000, 100_000)

PastLast = Literal["double", "repeat"]


Chips = Annotated[int, Field(ge=0, le=MAX_CHIPS)]


class Level(Frozen):
    """`stakes` says which game takes which of the amounts."""

    OF_MIXED_GAMES: ClassVar = (
        "small_bet", "big_bet", "bring_in", "stud_ante", "no_limit_small_blind", "no_limit_big_blind",
    )  # fmt: skip
    AMOUNTS: ClassVar = ("small_blind", "big_blind", "ante", *OF_MIXED_GAMES)

    kind: Literal["level"] = "level"
    small_blind: Chips = 0  # only a game that is not ruled on can do without blinds
    big_blind: Chips = 0
    ante: Chips = 0
    minutes: int = Field(ge=1, le=MAX_MINUTES)

    # What follows is stored only where it is used.
    small_bet: Chips = 0
    big_bet: Chips = 0
    bring_in: Chips = 0
    stud_ante: Chips = 0  # this and the next two are for a rotation
    no_limit_small_blind: Chips = 0  # pot-limit games have these too
    no_limit_big_blind: Chips = 0
    game: Annotated[Line, Field(max_length=variants.LONGEST_NAME)] = ""

    @field_validator("game")
    @classmethod
    def _in_full(cls, game: str, info: ValidationInfo) -> str:
        if variants.mix(game):
            raise ValueError(f"{game} is a rotation of games, and a level names only one")
        return variants.named(game, has_bets=bool(info.data.get("small_bet"))).name

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not (self.big_blind or self.small_bet):
            raise ValueError("a level needs a small blind and a big blind, or bets if its game has no blinds")
        for small, big, what in (
            (self.small_blind, self.big_blind, "blind"),
            (self.small_bet, self.big_bet, "bet"),
            (self.no_limit_small_blind, self.no_limit_big_blind, "no-limit blind"),
        ):
            if bool(small) != bool(big):
                raise ValueError(f"the {'big' if small else 'small'} {what} is missing")
            if small > big:
                raise ValueError(f"the small {what} ({small:,}) is more than the big {what} ({big:,})")
        if self.bring_in > (small_bet := self.small_bet or self.big_blind):
            raise ValueError(f"the bring-in ({self.bring_in:,}) is more than the small bet ({small_bet:,})")
        return self

    @model_serializer(mode="wrap")
    def _without_the_unused(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        optional = (*self.OF_MIXED_GAMES, "game")
        return {name: value for name, value in dump(self).items() if value or name not in optional}

    @property
    def amounts(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in self.AMOUNTS}

    @property
    def is_mixed(self) -> bool:
        return bool(self.game) or any(getattr(self, name) for name in self.OF_MIXED_GAMES)

    @property
    def measure(self) -> int:
        """What stacks are counted in: big blinds or, with none, big bets."""
        return self.big_blind or self.big_bet

    def doubled(self, times: int) -> "Level":
        """Doubling stops short of MAX_CHIPS, so that a clock left running cannot overflow anything."""
        room = (MAX_CHIPS // max(self.amounts.values())).bit_length() - 1
        factor = 2 ** min(times, room)
        return self.model_copy(update={name: amount * factor for name, amount in self.amounts.items()})

    def misfit(self, rotation: Rotation | None) -> str:
        """Why the amounts do not suit the level's games, if they do not."""
        games = (variants.named(self.game),) if self.game else rotation.variants if rotation else ()
        if not self.big_blind and (not games or any(game.is_tracked for game in games)):
            return "it needs blinds, unless it names a game that has none, such as Stud"
        if self.bring_in and all(game.is_tracked for game in games):
            return "it has a bring-in, so name its game, such as Stud, or put one in the rotation"
        if self.game and self.small_bet and games[0].is_big_bet:
            return f"{self.game} has no fixed bets, so leave them empty"
        if (self.stud_ante or self.no_limit_big_blind) and (self.game or not rotation):
            return "a stud ante and no-limit blinds are for a rotation, so use its ante and blinds instead"
        return ""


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
    rotation: Rotation | None = None  # for the levels that name no game; it is stored only if there is one

    @model_validator(mode="after")
    def _starts_and_ends_with_a_level(self) -> Self:
        if not self.stages:
            raise ValueError("a structure needs at least one level")
        if isinstance(self.stages[0], Break) or isinstance(self.stages[-1], Break):
            raise ValueError("a structure starts and ends with a level, not a break")
        return self

    @model_validator(mode="after")
    def _amounts_suit_the_games(self) -> Self:
        for number, level in enumerate(self.levels, 1):
            if misfit := level.misfit(self.rotation):
                raise ValueError(f"level {number} cannot be played: {misfit}")
        return self

    @model_serializer(mode="wrap")
    def _without_the_unused(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {name: value for name, value in dump(self).items() if value is not None}

    @property
    def levels(self) -> list[Level]:
        return [stage for stage in self.stages if isinstance(stage, Level)]

    @property
    def is_mixed(self) -> bool:
        """Whether it says anything of games or bets."""
        return self.rotation is not None or any(level.is_mixed for level in self.levels)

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
        """The largest usual chip that can pay every blind, ante and bet since the last colour-up, and from here on."""
        colour_ups = [at for at, s in enumerate(self.stages[: index + 1]) if isinstance(s, Break) and s.colour_up]
        levels = [stage for stage in self.stages[max(colour_ups, default=0) :] if isinstance(stage, Level)]
        unit = gcd(*(amount for level in levels for amount in level.amounts.values()))
        return max(chip for chip in CHIP_VALUES if unit % chip == 0)
