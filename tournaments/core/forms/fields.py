"""Fields that several forms share, and how a form is drawn."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from babel.numbers import get_currency_precision
from django import forms
from django.forms.renderers import TemplatesSetting

from rules_engine.amounts import MAX_PRICE
from tournaments.models import Venue
from tournaments.money.cents import to_cents, to_units

MAX_STACK = 10**9


class Renderer(TemplatesSetting):
    form_template_name = "parts/django_form.html"
    field_template_name = "parts/django_field.html"


class MoneyField(forms.DecimalField):
    """Shown in the currency's units, and cleaned to cents."""

    def __init__(self, venue: Venue, label: str, least: int = 0, *, empty_is_zero: bool = False, **kwargs: Any) -> None:
        self.currency, self.empty = venue.currency, 0 if empty_is_zero else None
        kwargs.setdefault("required", not empty_is_zero)
        super().__init__(
            label=f"{label} ({venue.currency})",
            min_value=to_units(least, venue.currency),
            max_value=MAX_PRICE,
            decimal_places=get_currency_precision(venue.currency),
            **kwargs,
        )

    def prepare_value(self, value: object) -> object:
        if value == self.empty:
            return ""
        return f"{to_units(value, self.currency).normalize():f}" if isinstance(value, int) else value

    def clean(self, value: object) -> int | None:
        amount: Decimal | None = super().clean(value)
        return self.empty if amount is None else to_cents(amount, self.currency)


class VenueTimeField(forms.Field):
    """A date and time on the venue's own clock. A program gives a datetime, which has a zone of its own."""

    def __init__(self, venue: Venue, **kwargs: Any) -> None:
        self.zone = venue.zone
        super().__init__(widget=forms.TextInput({"type": "datetime-local"}), **kwargs)

    def prepare_value(self, value: object) -> object:
        return f"{value.astimezone(self.zone):%Y-%m-%dT%H:%M}" if isinstance(value, datetime) else value

    def to_python(self, value: object) -> datetime | None:
        if not value:
            return None
        try:
            typed = value if isinstance(value, datetime) else self._on_its_clock(str(value))
        except ValueError:
            raise forms.ValidationError("Enter a date and a time.") from None
        if not 2000 <= typed.year < 2200:
            raise forms.ValidationError("Check the year.")
        moment = typed.astimezone(UTC)
        if moment.astimezone(typed.tzinfo).time() != typed.time():
            raise forms.ValidationError("The clocks go forward that night, so that time does not exist.")
        return moment

    def _on_its_clock(self, text: str) -> datetime:
        return datetime.fromisoformat(text.strip()).replace(tzinfo=self.zone)


class OptionalNumber(forms.IntegerField):
    """Empty is 0, which switches the thing off."""

    def __init__(self, label: str, most: int, help_text: str = "") -> None:
        super().__init__(label=label, min_value=0, max_value=most, help_text=help_text, required=False)

    def prepare_value(self, value: object) -> object:
        return value or ""

    def clean(self, value: object) -> int:
        return super().clean(value) or 0
