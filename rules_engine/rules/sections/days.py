"""The rulebook's section on a tournament of several flights and days."""

from typing import Annotated

from pydantic import Field

from rules_engine.days.bags import SeveralBags
from rules_engine.rules.setting import Says, Section

MOST_PAYMENT = 100_000_000


class Days(Section):
    title = "Flights and later days"
    fixed = {
        "one_pool": "All the flights and days make one prize pool and one result. No place is won in a flight.",
        "another_flight": "A player who is out may enter another flight, which counts as a re-entry. Nobody plays in "
        "two flights at once.",
        "resuming": "A later day starts at the earliest point at which any of its flights stopped. A player who is "
        "absent is blinded off.",
    }

    several_bags: Annotated[
        SeveralBags,
        Says(
            {
                "first": "A player who has bagged may not enter another flight.",
                "best": "A player who has bagged may enter another flight. Their largest bag plays, and any other is "
                "surrendered: its chips leave play.",
                "sum": "A player who has bagged may enter another flight. Their bags are added together.",
            }
        ),
    ] = "best"
    surrender_payment: Annotated[
        int,  # in whole units of the venue's currency
        Field(ge=0, le=MOST_PAYMENT),
        Says("A surrendered bag is paid {} from the prize pool.", off="Nothing is paid for a surrendered bag."),
    ] = 0

    def applies(self, name: str) -> bool:
        return super().applies(name) and (name != "surrender_payment" or self.several_bags == "best")
