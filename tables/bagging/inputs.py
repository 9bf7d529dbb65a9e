"""What the floor and the tablets send at the end of a day."""

from typing import Annotated, Any

from django import forms

from tables.core.inputs import Stacks
from tables.models.table import MAX_TABLE_NUMBER
from tournaments.core.forms.fields import VenueTimeField
from tournaments.core.inputs.base import Input
from tournaments.core.inputs.values import Flag, Maybe, Whole, whole
from tournaments.models import Venue

MOST_HANDS = 10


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


class AnotherDayForm(forms.Form):
    def __init__(self, venue: Venue, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        counts = [(hands, f"After {hands} more hand{'s' * (hands > 1)}") for hands in range(1, MOST_HANDS + 1)]
        self.fields["resumes_at"] = VenueTimeField(venue, label="Play resumes")
        self.fields["stop"] = forms.TypedChoiceField(
            label="Today's play stops",
            choices=[(0, "After this hand"), *counts, ("", "When this level ends")],
            coerce=int,
            empty_value=None,
            required=False,
        )
