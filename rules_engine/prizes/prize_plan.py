"""What an event pays, from what it has taken."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules_engine.amounts import NOTHING, Money, cents
from rules_engine.prizes import curve, payouts
from rules_engine.prizes.payouts import MAX_PAID_PLACES, PayoutTable
from rules_engine.rules.setting import Frozen, Line

Method = Literal["table", "curve", "fixed", "seats"]
MAX_GIFTS = 100


class PrizePlan(Frozen):
    version: Literal[1] = 1
    method: Method = Field(default="table", description='"table" uses the payouts; or "curve", "fixed" or "seats".')
    guarantee: Money = Field(default=NOTHING, description="The house makes the pool up to this.")
    added: Money = Field(default=NOTHING, description="The house adds this to it.")
    percent_paid: int = Field(default=15, ge=1, le=100, description="For a curve: how much of the field it pays.")
    fixed: tuple[Money, ...] = Field(default=(), max_length=MAX_PAID_PLACES, description="From first place down.")
    seat_value: Money = Field(default=NOTHING, description="For a satellite: what a seat costs.")
    gifts: tuple[Annotated[Line, Field(max_length=60)], ...] = Field(
        default=(), max_length=MAX_GIFTS, description="Prizes that are not money, from first place down."
    )

    @model_validator(mode="after")
    def _has_its_figures(self) -> Self:
        if self.method == "fixed" and not (self.fixed and all(self.fixed)):
            raise ValueError("fixed prizes need an amount above nothing for each place")
        if list(self.fixed) != sorted(self.fixed, reverse=True):
            raise ValueError("a worse place cannot have a larger fixed prize than a better one")
        if self.method == "seats" and not self.seat_value:
            raise ValueError("a satellite needs the seat_value")
        return self

    def prizes(self, taken: int, players: int, table: PayoutTable, unit: int, per_unit: int) -> list[int]:
        """Cents for each place. They add up to the pool, which is never less than what was `taken` for it."""
        pool, places = max(taken, cents(self.guarantee, per_unit)) + cents(self.added, per_unit), max(players, 1)
        if self.method == "fixed":
            first, *rest = (cents(amount, per_unit) for amount in self.fixed[:places])
            return [max(first, pool - sum(rest)), *rest]
        if not pool:
            return []
        if self.method == "seats":
            value = max(1, cents(self.seat_value, per_unit))
            won = [*[value] * min(places, pool // value), pool % value][:places]
            won[0] += pool - sum(won)  # only where there are more seats than players
            return [amount for amount in won if amount]
        if self.method == "curve":
            places = min(places, curve.MAX_ENTRIES)
            paid = min(curve.places_paid(places, self.percent_paid), max(1, pool // unit))
            return curve.curve(pool, places, paid, unit=unit)
        return payouts.prizes(pool, table.percent(players), unit)

    def seats(self, prizes: list[int], per_unit: int) -> int:
        """How many of the prizes are seats."""
        return sum(prize >= cents(self.seat_value, per_unit) for prize in prizes) if self.method == "seats" else 0

    def seat_in(self, prize: int, per_unit: int) -> int:
        """The cents of a prize that are a seat. What is over, or a share that is short of one, is money."""
        return cents(self.seat_value, per_unit) if self.seats([prize], per_unit) else 0
