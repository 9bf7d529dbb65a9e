"""What the floor and the tablets send at the end of a day."""

from typing import Annotated

from tables.bagging.forms import MOST_HANDS
from tables.core.inputs import Stacks
from tables.models.table import MAX_TABLE_NUMBER
from tournaments.core.inputs.base import Input
from tournaments.core.inputs.values import Flag, Maybe, Whole, whole


class LastHands(Input):
    hands: Annotated[int, whole(0, MOST_HANDS, "the number of hands")]
    clock_runs: Flag


class Bags(Stacks):
    bag: list[Whole]  # the numbers of those that the screen showed


class OneBag(Input):
    number: Whole


class Slips(Input):
    table: Maybe[Annotated[int, whole(1, MAX_TABLE_NUMBER)]]
    first: Maybe[Whole]
    last: Maybe[Whole]
