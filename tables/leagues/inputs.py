"""What ties an event to a league."""

from typing import Annotated

from tournaments.core.inputs.base import Input
from tournaments.core.inputs.values import Flag, Id, Maybe, whole


class OfLeague(Input):
    league: Maybe[Id]


class CountTowards(OfLeague):
    series: Flag


class Invitation(Input):
    player: Maybe[Annotated[int, whole(1)]]
