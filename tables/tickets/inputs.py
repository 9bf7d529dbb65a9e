"""What requests about tickets hold."""

from tables.cage.inputs import PayOut
from tables.core.inputs import Vouched
from tournaments.core.inputs.base import Input
from tournaments.core.inputs.values import Flag, Id, Maybe, Text, Whole


class Events(Input):
    event: list[Id]


class Use(Vouched):
    """For an entry or, with none, for a player who is to be entered."""

    ticket: Whole
    entry: Maybe[Id]
    player: Maybe[Id]
    absent: Flag


class Nominee(PayOut):
    name: Text


class OfTicket(Input):
    ticket: Whole


class HandOver(OfTicket):
    name: Text


class Listing(Input):
    q: Text
    everything: Flag
