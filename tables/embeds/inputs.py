"""The options in an embed's address, and the choices on the page that makes one. Websites keep the first for years."""

from enum import StrEnum, auto
from typing import Annotated

from tournaments.core.inputs.base import Input
from tournaments.core.inputs.values import Choice, Maybe, Text, at_most, whole

USUAL_ROWS, MOST_ROWS = 10, 100


class Theme(StrEnum):
    LIGHT = auto()
    DARK = auto()


class Show(StrEnum):
    STANDINGS = auto()
    SCHEDULE = auto()
    RESULTS = auto()
    CLOCK = auto()
    STREAM = auto()


class Options(Input):
    theme: Maybe[Choice[Theme]]
    rows: Maybe[Annotated[int, whole(1, MOST_ROWS)]]
    period: Annotated[str, at_most(40)]
    at: Annotated[str, at_most(16)]  # a venue's code, for its own table in a league

    @property
    def most_rows(self) -> int:
        return self.rows or USUAL_ROWS


class Poll(Input):
    seen: Text  # the version that the frame is showing


class Wanted(Options):
    show: Maybe[Choice[Show]]
    of: Text  # a league's or an event's code
