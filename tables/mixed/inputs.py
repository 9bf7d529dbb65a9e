"""A correction to a table's place in the rotation."""

from typing import Annotated

from rules_engine.structure.rotation import MAX_GAMES, MAX_HANDS
from tournaments.core.inputs.base import Input
from tournaments.core.inputs.values import whole


class GameAndHands(Input):
    game: Annotated[int, whole(0, MAX_GAMES - 1)]
    left: Annotated[int, whole(1, MAX_HANDS, "the number of hands left")]
