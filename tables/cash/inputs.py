"""What a cash game's requests hold."""

from typing import Annotated, Literal

from pydantic import PlainValidator, ValidationInfo

from rules_engine.cash.stakes import MOST_MONEY, Stake, read_amounts
from rules_engine.errors import Refusal
from rules_engine.games import Game, Limit
from tables.core.inputs import OfEntry, TableAndSeat, Vouched
from tables.models.table import MAX_TABLE_NUMBER
from tournaments.core.inputs.base import Input, Later, Rows
from tournaments.core.inputs.values import Day, Flag, Id, Maybe, SingleSpaced, Text, Whole, as_text, whole
from tournaments.core.whole_numbers import MAX_ID, whole_number

MOST_HANDS = 9_999  # by one dealer at one table in a day


def _stake(value: object, info: ValidationInfo) -> Stake:
    """From "holdem no_limit 1-2"."""
    try:
        game, limit, amounts = as_text(value, info).split()
        return Stake(Game(game), Limit(limit), *read_amounts(amounts))
    except ValueError:
        raise Refusal("Choose a game and a stake.") from None


def _known_or_new(value: object, info: ValidationInfo) -> int | str | None:
    text = as_text(value, info)
    if text in ("", "new"):
        return text or None
    return whole_number(text, "the player", 0, MAX_ID)


Amount = Annotated[int, whole(0, MOST_MONEY)]
Has = Maybe[Annotated[int, whole(0, MOST_MONEY, "the stack")]]
TableNumber = Annotated[int, whole(1, MAX_TABLE_NUMBER)]
TableSize = Maybe[Annotated[int, whole(1, 99, "the number of seats")]]


class OfRulebook(Input):
    rulebook: Text


class NewGame(OfRulebook):
    table: Later[Maybe[TableNumber]]
    stake: Later[Annotated[Stake, PlainValidator(_stake)]]
    size: Later[TableSize]


class NameSearch(Input):
    name: SingleSpaced


class OfTable(Input):
    table: TableNumber


class NewTable(OfTable):
    size: TableSize


class Removal(OfEntry):
    unanswered: Flag


class BuyIn(Vouched):
    """For an entry on the list or, without one, a walk-up: their name and, if it was chosen, which player they are."""

    entry: Maybe[Id]
    name: Later[Text]
    player: Later[Annotated[int | Literal["new"] | None, PlainValidator(_known_or_new)]]
    seat: Later[Annotated[int, whole(1, 99)]]
    amount: Later[Amount]


class CashOut(OfEntry):
    amount: Amount


class TopUp(CashOut):
    has: Has


class SitOut(OfEntry):
    out: Flag


class Posting(OfEntry):
    posts: Flag


class Move(OfEntry):
    to: TableAndSeat
    has: Has


class OfDay(Input):
    day: Day


class OfPayment(Input):
    payment: Id


class Correction(Input):
    """Of a move's amount or, without one, a payment's."""

    amount: Amount
    move: Maybe[Id]
    payment: Later[Id]


class TableAndDay(Input):
    table: Whole
    day: Day


class CollectionRow(Input):
    dealer: Later[Maybe[Id]]
    hands: Later[Annotated[int, whole(0, MOST_HANDS, "the number of hands")]]
    amount: Later[Annotated[int, whole(0, MOST_MONEY, "the collection")]]


class Collection(TableAndDay):
    seen: Text
    rows: Rows[CollectionRow]
