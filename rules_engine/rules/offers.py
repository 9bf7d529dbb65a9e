"""Rebuys and add-ons: what each costs and gives, and when."""

from typing import Literal, Self

from pydantic import Field, model_validator

from rules_engine.amounts import NOTHING, Money
from rules_engine.rules.setting import Frozen
from rules_engine.structure.blinds import MAX_CHIPS, MAX_STAGES, Structure


class Offer(Frozen):
    chips: int = Field(default=0, ge=0, le=MAX_CHIPS, description="What it gives. 0 means that it is not offered.")
    pool: Money = Field(default=NOTHING, description="The parts of its price.")
    fee: Money = NOTHING
    dealer_fee: Money = NOTHING
    limit: int = Field(default=0, ge=0, le=1_000, description="How many an entry may have. 0 for no limit.")
    after_level: int = Field(default=0, ge=0, le=MAX_STAGES, description="It opens when this level ends.")
    last_level: int = Field(
        default=0, ge=0, le=MAX_STAGES, description="It closes when the level after this starts. 0 is with entry."
    )
    most_chips: int = Field(
        default=0, ge=0, le=MAX_CHIPS, description="The largest stack that may buy it. 0 for any stack."
    )

    @model_validator(mode="after")
    def _window_in_order(self) -> Self:
        if 0 < self.last_level < self.after_level:
            raise ValueError(f"last_level ({self.last_level}) is before after_level ({self.after_level})")
        return self

    def is_open(self, structure: Structure, stage: int, *, entry_open: bool) -> bool:
        if not self.chips or stage < structure.stage_after_level(self.after_level, after_break=False):
            return False
        return stage < structure.stage_after_level(self.last_level, after_break=True) if self.last_level else entry_open

    def is_used_up(self, had: int) -> bool:
        return 0 < self.limit <= had

    @property
    def terms(self) -> str:
        opens = f"from the end of level {self.after_level} " * bool(self.after_level)
        closes = f"until level {self.last_level + 1} starts" if self.last_level else "until entry closes"
        how_many = f"up to {self.limit} for each entry" if self.limit else "as often as you like"
        return f"{opens}{closes}, {how_many}" + f", with a stack of {self.most_chips:,} or less" * bool(self.most_chips)


class Offers(Frozen):
    version: Literal[1] = 1
    rebuy: Offer = Offer()
    add_on: Offer = Offer()
