"""What requests about the cage and its shifts hold."""

from typing import Annotated

from tournaments.core.inputs.base import Input
from tournaments.core.inputs.values import Flag, Id, Maybe, Text, whole
from tournaments.money.cents import read_money

MOST_CENTS = 10**17


class Cage(Input):
    cards: Flag
    transfers: Flag
    shifts: Flag


class Amount(Input):
    amount: Text

    def cents(self, currency: str, what: str) -> int:
        return read_money(self.amount, currency, what)


class OfShift(Input):
    shift: Id  # its number


class ForShift(OfShift, Amount):
    pass


class CashMoved(ForShift):
    drop: Flag


class Closing(ForShift):
    seen: Maybe[Annotated[int, whole(-MOST_CENTS, MOST_CENTS)]]


class HandIn(OfShift):
    staff: Maybe[Id]
    event: Id
    through: Id


class HandBack(OfShift):
    log: Id
