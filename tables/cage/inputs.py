"""What requests about money, chips and results hold."""

from typing import Annotated

from pydantic import Field

from rules_engine.prizes.places import Shift
from rules_engine.structure.blinds import MAX_CHIPS
from rules_engine.structure.chip_race import MAX_RATIO
from tables.cage.selectors.added_columns import Column
from tables.cage.services import prize_deals, races
from tables.core.inputs import OfEntry, Stack, Stacks
from tournaments.core.inputs.base import Input, Later, Rows
from tournaments.core.inputs.sources import Prefixed
from tournaments.core.inputs.values import Choice, Flag, Id, Maybe, Text, TextIfSent, Whole, whole
from tournaments.core.whole_numbers import whole_number
from tournaments.models import Payment, Slip
from tournaments.money.cents import read_money

MOST_CENTS = 10**15
Cents = Annotated[int, whole(0, MOST_CENTS)]


class PayOut(OfEntry):
    seen: Annotated[int, whole(-MOST_CENTS, MOST_CENTS)]


class WrongMethod(Input):
    """Of a payout's slip or, without one, a receipt."""

    slip: Maybe[Id]
    receipt: Later[Id]
    paid_by: Text


class SlipRow(Input):
    value: Annotated[int, whole(what="a chip's value")]
    count: Maybe[Annotated[int, whole(0, 1_000_000, "a number of chips")]]


class ChipSlip(Input):
    rows: Rows[SlipRow]
    kind: Choice[Slip.Kind]

    @property
    def counts(self) -> dict[int, int]:
        return {row.value: row.count or 0 for row in self.rows}


class Deal(Stacks):
    share: Annotated[dict[str, Text], Prefixed("share_")]
    left_to_play: Text
    method: Later[Choice[prize_deals.Method]]
    abandoned: Flag
    seen: Text

    def terms(self, currency: str) -> prize_deals.Terms:
        agreed = {entry: read_money(self.share.get(str(entry)) or "0", currency, "a share") for entry in self.entry()}
        left = read_money(self.left_to_play or "0", currency, "the money left to play for")
        return prize_deals.Terms(self.method(), self.counted(), agreed, left, self.abandoned)


class Purchase(OfEntry):
    kind: Choice[Payment.Kind]
    broke: Flag
    paid: Flag


class GiveUp(Input):
    chips: Maybe[Stack]
    entry: Id


class Race(Input):
    chips: Text  # the old and the new, as "25-100"
    entry: Later[list[Id]]
    odd: Annotated[dict[str, Text], Prefixed("odd_")]

    def terms(self) -> races.Terms:
        old, new = (whole_number(chip, "a chip", 1, MAX_CHIPS) for chip in self.chips.partition("-")[::2])
        typed = {entry: text for entry in self.entry() if (text := self.odd.get(str(entry)))}
        odd = {entry: whole_number(text, "the odd chips", 0, MAX_RATIO) for entry, text in typed.items()}
        return races.Terms(old, new, odd)


class RaceResult(Race):
    draw: Flag
    winner: Later[list[Whole]]
    seen: Text


class Correction(Input):
    """Places and prizes by entry. A refusal names the player, so the view reads them."""

    place: Annotated[dict[str, Text], Prefixed("place_")]
    prize: Annotated[dict[str, Text], Prefixed("prize_")]
    disqualified: Later[list[Id]]


class Reorder(OfEntry):
    shift: Choice[Shift]
    seen: Whole


class AddedResult(Input):
    place: Text  # its limit is the size of the field
    name: Text
    paid: Flag


class Export(Input):
    what: TextIfSent
    file_type: Text = Field(alias="as")
    add: Later[list[Choice[Column]]]  # to the results


class PayIn(OfEntry):
    seen: Cents
    amount: TextIfSent

    def cents(self, currency: str) -> int | None:
        return None if self.amount is None else read_money(self.amount, currency, "the amount")


class Tick(Input):
    payer: Id
    payee: Id
    cents: Cents


class KittyHolder(Input):
    entry: Maybe[Id]


class WayToSettle(Input):
    by_kitty: Flag
