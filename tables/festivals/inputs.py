"""What a festival's form sends."""

from typing import Annotated

from tournaments.core.inputs.base import Input
from tournaments.core.inputs.values import Id, Text, at_most

MAX_NAME, MAX_DESCRIPTION = 80, 1_000


class FestivalDetails(Input):
    name: Annotated[str, at_most(MAX_NAME)]
    description: Text
    event: list[Id]
