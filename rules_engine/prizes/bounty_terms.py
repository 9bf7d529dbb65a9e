"""Which kind of bounty an event has, and its terms."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Literal, Self

from pydantic import Field, model_validator

from rules_engine.amounts import NOTHING, Money
from rules_engine.rules.setting import Frozen
from rules_engine.structure.blinds import MAX_STAGES

Kind = Literal["flat", "progressive", "mystery"]
Start = Literal["money", "day", "level"]
MAX_ROWS = 100
MAX_ENVELOPES = 10_000
MAX_DAY = 30


class EnvelopeRow(Frozen):
    """So many envelopes, each with an amount or with a percentage of the bounty pool."""

    count: int = Field(default=1, ge=1, le=MAX_ENVELOPES)
    amount: Money = NOTHING
    percent: Decimal = Field(default=NOTHING, ge=0, le=100, decimal_places=3)

    @model_validator(mode="after")
    def _has_one_figure(self) -> Self:
        if bool(self.amount) == bool(self.percent):
            raise ValueError("a row of envelopes needs either an amount or a percent, above nothing")
        return self


class BountyTerms(Frozen):
    kind: Kind = Field(default="flat", description='"flat", "progressive" or "mystery".')
    percent_carried: int = Field(
        default=50, ge=1, le=100, description="Progressive: how much of a bounty goes on its winner's own head."
    )
    starts: Start = Field(default="money", description='Mystery: from the "money", a "day" or a "level".')
    day: int = Field(default=2, ge=2, le=MAX_DAY, description="Mystery: the day on which they start.")
    level: int = Field(default=1, ge=1, le=MAX_STAGES, description="Mystery: the level at which they start.")
    drawn_by: Literal["software", "drum"] = Field(
        default="software", description='Mystery: the "software" draws each envelope, or it comes from a real "drum".'
    )
    envelopes: tuple[EnvelopeRow, ...] = Field(
        default=(),
        max_length=MAX_ROWS,
        description="Mystery: the best ones, as {count = 2, percent = 10} or {count = 1, amount = 500}. The others "
        "share the rest. With no rows they follow a curve.",
    )

    @model_validator(mode="after")
    def _fits_the_pool(self) -> Self:
        if (percent := sum(row.count * row.percent for row in self.envelopes)) > 100:
            raise ValueError(f"the envelopes come to {percent:f}% of the bounty pool, which is more than all of it")
        return self

    @property
    def is_mystery(self) -> bool:
        return self.kind == "mystery"

    @property
    def is_progressive(self) -> bool:
        return self.kind == "progressive"

    @property
    def unless_flat(self) -> Self | None:
        """What a rulebook holds, so that its file says nothing of bounties until it has to."""
        return None if self.kind == "flat" else self

    @property
    def carried(self) -> int:
        """The percentage that is in force."""
        return self.percent_carried if self.is_progressive else 0

    @property
    def start_words(self) -> str:
        return {"money": "at the money", "day": f"on day {self.day}", "level": f"at level {self.level}"}[self.starts]

    def are_due(self, *, level: int, day: int, last_day: int, in_the_money: bool) -> bool:
        """Whether mystery bounties have reached their start. With no such day as they name, it is the money."""
        if self.starts == "level":
            return level >= self.level
        return day >= self.day if self.starts == "day" and self.day <= last_day else in_the_money

    def sentences(self) -> Iterator[str]:
        yield (
            "A knockout belongs to the winners of the last pot that the player could win, in equal shares. In Hi-Lo "
            "it belongs to the high hand. Odd cents go one each from the button's left."
        )
        if self.is_progressive:
            yield (
                f"Bounties are progressive. Of each one that you win, {100 - self.carried}% is paid to you and "
                f"{self.carried}% is added to your own."
            )
        if self.is_mystery:
            drawn = "The software draws it" if self.drawn_by == "software" else "It is drawn from a drum"
            yield f"Mystery bounties start {self.start_words}, once entry has closed. An earlier knockout wins nothing."
            yield "The bounty pool is then cut into one envelope for each player left."
            yield f"Each knockout wins an envelope. {drawn}. If the bust is undone, the envelope goes back."
            yield "The winner takes the last envelope. If play ends with several left, they share the rest equally."
        else:
            yield "The winner takes their own bounty, as does anybody who is still in when play ends."


FLAT = BountyTerms()
