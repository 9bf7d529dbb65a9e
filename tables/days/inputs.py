"""What the requests about a later day hold."""

from tables.core.inputs import OfEntry
from tables.floor.inputs import Chips
from tournaments.core.inputs.base import Input
from tournaments.core.inputs.values import Flag, Id, Text


class Listing(Input):
    by: Text  # "table", and otherwise by name


class Draw(Input):
    again: Flag


class Recount(Input):
    bag: Id
    chips: Chips


class Survivor(OfEntry):
    chips: Chips
