"""What the Messages page sends."""

from enum import StrEnum, auto

from tournaments.core.inputs.base import Input, Later
from tournaments.core.inputs.values import Choice, Day, Id, Maybe, Text


class Ends(StrEnum):
    NEVER = auto()
    TONIGHT = auto()
    DAY = auto()


class NewMessage(Input):
    text: Text
    ends: Maybe[Choice[Ends]]
    last_day: Later[Day]


class NewSponsor(Input):
    name: Text


class OfRow(Input):
    row: Id


class Placing(OfRow):
    above: Maybe[Id]  # the row that is to follow it, or none for the end
