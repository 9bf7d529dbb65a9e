"""What staff send to pair a television and to choose what it shows."""

from typing import Annotated

from rules_engine.errors import Refusal
from tables.models.television import USUAL_SECONDS, Slide, View
from tournaments.core.inputs.base import Input, Later, Rows
from tournaments.core.inputs.values import Id, Maybe, SingleSpaced, Text, at_most, whole
from tournaments.core.whole_numbers import MAX_ID, whole_number

LONGEST_NAME = 40
LEAST_SECONDS, MOST_SECONDS = 5, 600
Name = Annotated[SingleSpaced, at_most(LONGEST_NAME)]


def spelt(slide: Slide) -> str:
    """As one value of a form, such as `clock` or `clocks:4:7`."""
    return ":".join([slide.view.value, *map(str, slide.of)])


def _slide(spelling: str, seconds: int = USUAL_SECONDS, also_of: tuple[int, ...] = ()) -> Slide:
    view, *ids = spelling.split(":")
    if view not in View.values:
        raise Refusal(f"The view must be one of: {', '.join(View.values)}.")
    named = (*(whole_number(one, "the event or league", 1, MAX_ID) for one in ids), *also_of)
    return Slide(View(view), tuple(dict.fromkeys(named)), seconds)


class Scanned(Input):
    code: Text

    @property
    def digits(self) -> str:
        return self.code if len(self.code) == 6 and self.code.isdecimal() else ""


class Pairing(Input):
    code: Text
    name: Name


class OfTelevision(Input):
    television: Id


class Renaming(OfTelevision):
    name: Name
    seen: Text


class Showing(OfTelevision):
    view: Annotated[str, at_most(200)]
    event: list[Maybe[Id]]  # none is whatever is running
    seen: Text

    @property
    def slide(self) -> Slide:
        return _slide(self.view, also_of=tuple(pk for pk in self.event if pk is not None))


class Turn(Input):
    view: Annotated[str, at_most(200)]  # empty in a row that is not used
    seconds: Later[Annotated[int, whole(LEAST_SECONDS, MOST_SECONDS, "the seconds for each view")]]


class Rotating(OfTelevision):
    turns: Rows[Turn]
    seen: Text

    @property
    def slides(self) -> list[Slide]:
        return [_slide(turn.view, turn.seconds()) for turn in self.turns if turn.view]
