"""What requests about the organisation's players hold."""

from pydantic import Field

from tournaments.core.inputs.base import Input
from tournaments.core.inputs.values import Flag, Text, Verbatim


class Details(Input):
    email: Text
    member: Flag
    employee: Flag
    dealer: Flag


class Directory(Input):
    q: Verbatim


class Profile(Input):
    alike_to: Verbatim = Field(alias="with")
