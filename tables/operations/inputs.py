"""What requests about the server itself hold."""

from tournaments.core.inputs.base import Input
from tournaments.core.inputs.values import Flag, Id, Text


class Address(Input):
    address: Text


class OutageAnswer(Input):
    give: Flag
    outage: Id
