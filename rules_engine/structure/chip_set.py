"""The chips that a house owns, and what a starting stack is made of."""

from math import gcd
from typing import Annotated, Literal

from pydantic import Field, StringConstraints, field_validator

from rules_engine.errors import Refusal
from rules_engine.rules.setting import Frozen

MAX_COLOURS = 12
MAX_VALUE = 10**9
MOST_OF_A_COLOUR = 100  # in one starting stack

_HANDY = 8  # chips of a colour: enough to bet with, few enough to count
_MOST_TRIES = 20_000


class Chip(Frozen):
    value: int = Field(ge=1, le=MAX_VALUE)
    colour: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=20)]
    hex: Annotated[str, StringConstraints(to_lower=True, pattern=r"^#[0-9a-fA-F]{6}$")]
    count: int = Field(ge=1, le=1_000_000)


class ChipSet(Frozen):
    version: Literal[1] = 1
    chips: tuple[Chip, ...] = Field(min_length=1, max_length=MAX_COLOURS)  # kept smallest first

    @field_validator("chips")
    @classmethod
    def _distinct_and_in_order(cls, chips: tuple[Chip, ...]) -> tuple[Chip, ...]:
        if len({chip.value for chip in chips}) < len(chips):
            raise ValueError("two chips have the same value")
        if len({chip.colour.casefold() for chip in chips}) < len(chips):
            raise ValueError("two chips have the same colour")
        return tuple(sorted(chips, key=lambda chip: chip.value))

    def worth(self, smallest: int = 1) -> int:
        """Of all the chips from this value up."""
        return sum(chip.value * chip.count for chip in self.chips if chip.value >= smallest)

    def starting_stack(self, stack: int, players: int, smallest: int = 1) -> list[tuple[Chip, int]]:
        """How many of each chip a player gets, using none under `smallest`, so that there are enough for everyone."""
        if stack < 1 or players < 1:
            raise Refusal("The stack and the number of players must be above zero.")
        chips = [chip for chip in self.chips if chip.value >= smallest and chip.count >= players]
        counts = _counts(stack, [(chip.value, min(chip.count // players, MOST_OF_A_COLOUR)) for chip in chips])
        if counts is None:
            raise Refusal(f"These chips cannot make {players:,} equal stacks of {stack:,}.")
        return [(chip, count) for chip, count in zip(chips, counts, strict=False) if count]


USUAL_CHIPS = ChipSet(
    chips=(
        Chip(value=25, colour="Green", hex="#1d8a4b", count=1_000),
        Chip(value=100, colour="Black", hex="#222222", count=1_000),
        Chip(value=500, colour="Purple", hex="#7442a8", count=600),
        Chip(value=1_000, colour="Yellow", hex="#e9c62e", count=1_000),
        Chip(value=5_000, colour="Orange", hex="#e4762b", count=600),
        Chip(value=25_000, colour="Blue", hex="#2d6fd0", count=200),
    )
)


def _counts(stack: int, supply: list[tuple[int, int]]) -> list[int] | None:
    """From the smallest chip up, the count nearest to a handy one that leaves a sum that larger chips can make."""
    worth = [sum(value * most for value, most in supply[at:]) for at in range(len(supply) + 1)]
    unit = [gcd(*(value for value, _ in supply[at:])) for at in range(len(supply))]
    failed: set[tuple[int, int]] = set()

    def make(rest: int, at: int) -> list[int] | None:
        if not rest:
            return []
        if rest > worth[at] or rest % unit[at] or (at, rest) in failed or len(failed) > _MOST_TRIES:
            return None
        value, most = supply[at]
        # A stack with none of the smallest chip could not post the first blind.
        for count in sorted(range(min(most, rest // value) + 1), key=lambda n: (not n and not at, abs(n - _HANDY), -n)):
            if (larger := make(rest - count * value, at + 1)) is not None:
                return [count, *larger]
        failed.add((at, rest))
        return None

    return make(stack, 0)
