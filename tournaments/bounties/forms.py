"""The bounty's fields on an event's form and on a rulebook's."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django import forms
from pydantic import ValidationError

from rules_engine.errors import Refusal
from rules_engine.prizes.bounty_terms import MAX_DAY, MAX_ENVELOPES, MAX_ROWS, BountyTerms, EnvelopeRow
from rules_engine.rules.setting import fault_words
from rules_engine.structure.blinds import MAX_STAGES
from tournaments.money.cents import read_money, to_units

_PREFIX = "bounty_"
_KINDS = {"flat": "Flat", "progressive": "Progressive", "mystery": "Mystery"}
_STARTS = {"money": "At the money", "day": "On a later day", "level": "At a level"}
_DRAWS = {"software": "By the software", "drum": "From a real drum"}
_USED_BY = {"progressive": ("percent_carried",), "mystery": ("starts", "day", "level", "drawn_by", "envelopes")}
_TIMES = re.compile(r"\s*[x\N{MULTIPLICATION SIGN}*@]\s*|\t+", re.IGNORECASE)
_COUNT = re.compile(r"\d{1,5}", re.ASCII)
_PERCENT = re.compile(r"(\d{1,3}(?:[.,]\d{1,3})?)\s*%", re.ASCII)


class EnvelopesField(forms.CharField):
    """Lines such as "2 x 500" or "1 x 20%", cleaned to rows."""

    def __init__(self, currency: str) -> None:
        self.currency = currency
        super().__init__(
            label="The best envelopes, one row a line",
            required=False,
            max_length=MAX_ROWS * 40,
            widget=forms.Textarea({"rows": 3, "placeholder": "1 x 1000\n2 x 10%"}),
            help_text="How many, and an amount or a share of the bounty pool. The other envelopes share the rest. "
            "Empty for a curve.",
        )

    def prepare_value(self, value: object) -> object:
        if not isinstance(value, tuple):
            return value
        return "\n".join(
            f"{row.count} x {(row.amount or row.percent).normalize():f}{'%' * bool(row.percent)}" for row in value
        )

    def clean(self, value: object) -> Any:
        lines = [(at, line.strip()) for at, line in enumerate(super().clean(value).splitlines(), 1) if line.strip()]
        if len(lines) > MAX_ROWS:
            raise forms.ValidationError(f"There can be at most {MAX_ROWS} rows.")
        return tuple(self._row(at, line) for at, line in lines)

    def _row(self, at: int, line: str) -> EnvelopeRow:
        parts = [part.strip() for part in _TIMES.split(line)]
        if len(parts) == 1:
            parts.insert(0, "1")
        elif not _COUNT.fullmatch(parts[0]):  # as in "$500 x 2"
            parts.reverse()
        try:
            count, figure = parts
            if percent := _PERCENT.fullmatch(figure):
                return EnvelopeRow(count=int(count), percent=Decimal(percent[1].replace(",", ".")))
            amount = to_units(read_money(figure, self.currency, "it"), self.currency)
            return EnvelopeRow(count=int(count), amount=amount)
        except (ValueError, Refusal):
            raise forms.ValidationError(
                f"Line {at} must be from 1 to {MAX_ENVELOPES:,} envelopes and what is in each, like 2 x 500 or 1 x 20%."
            ) from None


def fields(currency: str, *, or_the_rulebooks: bool = False) -> dict[str, forms.Field]:
    """None is required, so that a request which leaves them out changes nothing."""
    kinds = [("", "As in the rulebook")] * or_the_rulebooks + list(_KINDS.items())
    named = {
        "kind": forms.ChoiceField(label="Kind of bounty", choices=kinds, required=False),
        "percent_carried": forms.IntegerField(
            label="Percent added to the winner's own",
            min_value=1,
            max_value=100,
            required=False,
            help_text="The rest is paid.",
        ),
        "starts": forms.ChoiceField(
            label="Envelopes start", choices=list(_STARTS.items()), required=False, help_text="Once entry has closed."
        ),
        "day": forms.IntegerField(label="Starting on day", min_value=2, max_value=MAX_DAY, required=False),
        "level": forms.IntegerField(label="Starting at level", min_value=1, max_value=MAX_STAGES, required=False),
        "drawn_by": forms.ChoiceField(label="They are drawn", choices=list(_DRAWS.items()), required=False),
        "envelopes": EnvelopesField(currency),
    }
    return {_PREFIX + name: field for name, field in named.items()}


def initial(terms: BountyTerms) -> dict[str, Any]:
    return {_PREFIX + name: value for name, value in terms}


def without(cleaned: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in cleaned.items() if not name.startswith(_PREFIX)}


def read(form: forms.Form) -> BountyTerms | None:
    """Only what the chosen kind uses. None if no kind was sent, or if it has added an error to the form."""
    if not (kind := form.cleaned_data.get(f"{_PREFIX}kind")):
        return None
    typed = {name: form.cleaned_data.get(_PREFIX + name) for name in _USED_BY.get(kind, ())}
    try:
        return BountyTerms(kind=kind, **{name: value for name, value in typed.items() if value})
    except ValidationError as error:
        words = fault_words(error.errors()[0])
        form.add_error(f"{_PREFIX}envelopes", f"{words[0].upper()}{words[1:]}.")
        return None
