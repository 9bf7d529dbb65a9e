"""Dividing the prize pool. Money is in the currency's smallest unit, and every division adds up exactly."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules_engine.rules.setting import Frozen

MAX_BANDS = 50
MAX_PAID_PLACES = 1_000


class Band(Frozen):
    """How a field of `min_entries` or more is paid, until the next band starts."""

    min_entries: int = Field(ge=1, le=100_000)
    percent: tuple[Annotated[Decimal, Field(gt=0, le=100, decimal_places=3)], ...] = Field(
        min_length=1, max_length=MAX_PAID_PLACES
    )

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if sum(self.percent) != 100:
            raise ValueError(f"the percentages add up to {sum(self.percent)}, not 100")
        if any(better < worse for better, worse in pairwise(self.percent)):
            raise ValueError("a worse place cannot win more than a better one")
        if len(self.percent) > self.min_entries:
            raise ValueError(f"{len(self.percent)} places cannot be paid in a field of {self.min_entries}")
        return self


class PayoutTable(Frozen):
    version: Literal[1] = 1
    bands: tuple[Band, ...] = Field(min_length=1, max_length=MAX_BANDS)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        for smaller, larger in pairwise(self.bands):
            if smaller.min_entries >= larger.min_entries:
                raise ValueError(f"the row for {larger.min_entries} entries must start above the row before it")
        return self

    def percent(self, entries: int) -> tuple[Decimal, ...]:
        """The shares for a field. One smaller than the first band is paid like it, as far as it has places."""
        band = next((band for band in reversed(self.bands) if band.min_entries <= entries), self.bands[0])
        return band.percent[: max(entries, 1)]


def prizes(pool: int, shares: Sequence[Decimal], unit: int) -> list[int]:
    """The prize for each place, in multiples of `unit`. What is left under one unit goes to first place."""
    weights = [int(share * 1000) for share in shares]
    units, odd = divmod(pool, unit)
    split = [divmod(units * weight, sum(weights)) for weight in weights]
    spare = units - sum(whole for whole, _ in split)
    rounded_up = set(sorted(range(len(split)), key=lambda place: -split[place][1])[:spare])
    amounts = [(whole + (place in rounded_up)) * unit for place, (whole, _) in enumerate(split)]
    amounts[0] += odd
    return amounts


def award(
    amounts: Sequence[int], placed: Mapping[int, int], disqualified: Collection[int] = (), unit: int = 1
) -> dict[int, int]:
    """Each placed entry's prize. A tie splits the prizes of the places that it covers; odd cents go in entry order.

    A disqualified entry wins nothing, and its prize is shared among the places above in multiples of `unit`.
    """
    sharing = defaultdict(list)
    for entry, place in sorted(placed.items()):
        sharing[place].append(entry)
    paid = {place: [entry for entry in entries if entry not in disqualified] for place, entries in sharing.items()}
    # In a tie, the disqualified take the worst of the places.
    void = {place + at for place, entries in sharing.items() for at in range(len(paid[place]), len(entries))}
    amounts = _without(amounts, void, unit)
    won = dict.fromkeys(placed, 0)
    for place, entries in paid.items():
        if entries:
            each, odd = divmod(sum(amounts[place - 1 : place - 1 + len(entries)]), len(entries))
            won |= {entry: each + (index < odd) for index, entry in enumerate(entries)}
    return won


def _without(amounts: Sequence[int], void: Collection[int], unit: int) -> list[int]:
    """The prizes by place once the void places' are shared out. With nobody above, the best place left takes one."""
    left = [*amounts, *[0] * len(void)]
    standing = [index for index in range(len(left)) if index + 1 not in void]
    for index in (place - 1 for place in void if place <= len(amounts)):
        above = [other for other in standing if other < index] or standing[:1]
        for other, share in zip(above, prizes(amounts[index], [Decimal(1)] * len(above), unit), strict=True):
            left[other] += share
        left[index] = 0
    return left
