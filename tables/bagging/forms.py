"""The form that gives an event another day."""

from typing import Any

from django import forms

from tournaments.core.forms.fields import VenueTimeField
from tournaments.models import Venue

MOST_HANDS = 10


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
