"""What requests about the organisation's players hold."""

from pydantic import Field

from tournaments.core.inputs.base import Input
from tournaments.core.inputs.values import Flag, Text, Verbatim


class Details(Input):
    email: Text
    member: Flag
    employee: Flag
    dealer: Flag


class ForDatabases(Input):
    first_name: Text
    last_name: Text
    country: Text
    player_number: Text


class Directory(Input):
    q: Verbatim


class Profile(Input):
    alike_to: Verbatim = Field(alias="with")
