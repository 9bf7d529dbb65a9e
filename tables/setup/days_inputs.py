"""What the forms for a tournament's flights and days send."""

from datetime import datetime
from decimal import Decimal
from enum import StrEnum, auto
from re import fullmatch
from string import ascii_uppercase

from django.forms import ValidationError

from rules_engine.errors import Refusal
from rules_engine.structure.blinds import MAX_STAGES
from tournaments.core.forms.fields import VenueTimeField
from tournaments.core.inputs.base import Input, Rows
from tournaments.core.inputs.values import Choice, Flag, Maybe, Text
from tournaments.core.whole_numbers import whole_number
from tournaments.days.services import planning
from tournaments.days.services.days import Planned
from tournaments.models import Venue


class Kind(StrEnum):
    FLIGHT = auto()
    LATER = auto()


class Ends(StrEnum):
    """With neither, the floor says when, or the day plays to a winner."""

    LEVEL = auto()
    PERCENT = auto()


class OneDay(Input):
    start: Text
    ends: Maybe[Choice[Ends]]
    ends_at: Text
    takes_entries: Flag

    def planned(self, venue: Venue, what: str) -> Planned:
        """It has no number yet. `what` names it in a refusal."""
        level = whole_number(self.ends_at, f"the last level of {what}", 1, MAX_STAGES) if self.ends == Ends.LEVEL else 0
        percent = self._percent(what) if self.ends == Ends.PERCENT else Decimal(0)
        return Planned(0, "", self._start(venue, what), level, percent, self.takes_entries)

    def _start(self, venue: Venue, what: str) -> datetime:
        try:
            start = VenueTimeField(venue).to_python(self.start)
        except ValidationError as error:
            raise Refusal(f"The start of {what}: {error.messages[0]}") from None
        if start is None:
            raise Refusal(f"Choose when {what} starts.")
        return start

    def _percent(self, what: str) -> Decimal:
        typed = self.ends_at.removesuffix("%").strip().replace(",", ".")
        if not (fullmatch(r"[0-9]{1,2}(\.[0-9]{1,2})?", typed) and Decimal(typed)):
            raise Refusal(f"The percentage left at the end of {what} must be above 0 and below 100, such as 12.5.")
        return Decimal(typed)


class NewDay(OneDay):
    kind: Choice[Kind]


class AllDays(Input):
    rows: Rows[NewDay]

    def plan(self, venue: Venue) -> list[Planned]:
        flights, later = ([row for row in self.rows if row.kind == kind] for kind in Kind)
        planning.require_few_enough(len(flights), len(later))
        return planning.numbered(
            [row.planned(venue, f"day 1{letter}") for letter, row in zip(ascii_uppercase, flights, strict=False)],
            [row.planned(venue, f"day {number}") for number, row in enumerate(later, 2)],
        )
