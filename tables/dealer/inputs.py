"""What a tablet's requests hold in seats mode, and those that pair it."""

from typing import Annotated

from tables.core.inputs import Stacks
from tables.models import FloorCall
from tournaments.core.inputs.base import Input, Later
from tournaments.core.inputs.sources import Prefixed
from tournaments.core.inputs.values import Choice, Flag, Id, Maybe, Text, Whole


class NamedDealer(Input):
    staff: Id


class Presence(Input):
    everyone: Flag
    entry: Later[Id]
    here: Flag


class Bust(Stacks):
    by: list[Id]
    own_winner: Annotated[dict[str, Maybe[Id]], Prefixed("by_")]  # for one whose last pot went to somebody else

    def apart(self) -> dict[int, list[int]]:
        return {pk: [own] for pk in self.entry() if (own := self.own_winner.get(str(pk)))}


class Call(Input):
    why: Choice[FloorCall.Reason]


class EndOfCall(Input):
    call: Id
    ruling: Text


class Pairing(Input):
    code: Text
    table: Later[Whole]
    stay: Flag


class OfTablet(Input):
    tablet: Id
