"""The rulebook's section on the clock."""

from typing import Annotated

from rules_engine.rules.setting import Says, Section
from rules_engine.structure.blinds import PastLast


class Timing(Section):
    title = "The clock"
    fixed = {"new_level": "A hand keeps the level at which it began. A new level starts with the next hand."}

    past_last_level: Annotated[
        PastLast,
        Says(
            {
                "double": "Past the last listed level, the blinds and ante double each level.",
                "repeat": "The last listed level repeats until the event ends.",
            }
        ),
    ] = "double"
