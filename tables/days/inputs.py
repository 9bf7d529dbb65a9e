"""What the requests about a later day hold."""

from enum import StrEnum, auto

from tables.core.inputs import OfEntry
from tables.floor.inputs import Chips
from tournaments.core.inputs.base import Input
from tournaments.core.inputs.values import Choice, Flag, Id, Maybe


class Order(StrEnum):
    NAME = auto()
    TABLE = auto()


class Listing(Input):
    by: Maybe[Choice[Order]]


class Draw(Input):
    again: Flag


class Recount(Input):
    bag: Id
    chips: Chips


class Survivor(OfEntry):
    chips: Chips
