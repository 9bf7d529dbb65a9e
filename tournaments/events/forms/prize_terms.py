"""The forms for prizes, rebuys and add-ons, and the structure designer."""

from decimal import Decimal
from typing import Any

from django import forms
from pydantic import ValidationError

from rules_engine.errors import Refusal
from rules_engine.prizes.prize_plan import PrizePlan
from rules_engine.rules.offers import Offers
from rules_engine.rules.setting import first_fault
from rules_engine.structure.blinds import MAX_STAGES
from tournaments.core.forms.fields import MAX_STACK, MoneyField, OptionalNumber
from tournaments.events.services.events import MAX_CAPACITY
from tournaments.models import Venue
from tournaments.money.cents import read_money, to_cents, to_units

_METHODS = {
    "table": "By the table below",
    "curve": "By a curve, for any size of field",
    "fixed": "Fixed amounts",
    "seats": "Seats in another event",
}
_PRICE = {"pool": "To the pool", "fee": "House fee", "dealer_fee": "Dealer fee"}


class PrizePlanForm(forms.Form):
    method = forms.ChoiceField(label="How the pool is shared", choices=list(_METHODS.items()))
    percent_paid = forms.IntegerField(label="Percent of the field that is paid", min_value=1, max_value=100)
    fixed = forms.CharField(
        label="Amounts, one a line, from first place down",
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text="The house makes up any shortfall. Anything more in the pool goes to first place.",
    )
    gifts = forms.CharField(
        label="Prizes that are not money, one a line, from first place down",
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, venue: Venue, plan: PrizePlan, *args: Any) -> None:
        super().__init__(*args)
        self.currency = venue.currency
        self.fields["seat_value"] = MoneyField(
            venue, "A seat is worth", help_text="What is left over goes to the next place.", empty_is_zero=True
        )
        self.fields["guarantee"] = MoneyField(
            venue, "Guarantee", help_text="The house makes the pool up to this.", empty_is_zero=True
        )
        self.fields["added"] = MoneyField(venue, "Added by the house", empty_is_zero=True)
        self.initial = {
            name: to_cents(value, self.currency) if isinstance(value, Decimal) else value for name, value in plan
        }
        self.initial |= {
            "fixed": "\n".join(f"{one.normalize():f}" for one in plan.fixed),
            "gifts": "\n".join(plan.gifts),
        }

    def part(self) -> PrizePlan:
        data = dict(self.cleaned_data)
        lines = {name: [line for line in data[name].splitlines() if line.strip()] for name in ("fixed", "gifts")}
        amounts = [
            read_money(line, self.currency, f"line {at} of the amounts") for at, line in enumerate(lines["fixed"], 1)
        ]
        data |= {"fixed": [to_units(cents, self.currency) for cents in amounts], "gifts": lines["gifts"]}
        data |= {name: to_units(data[name], self.currency) for name in ("seat_value", "guarantee", "added")}
        try:
            return PrizePlan.model_validate(data)
        except ValidationError as error:
            raise Refusal(f"The prizes: {first_fault(error)}.") from None

    def remark(self) -> str:
        """About what was typed and has no effect."""
        data = self.cleaned_data
        idle = data["fixed"] and data["method"] != "fixed" and not self.initial["fixed"]
        return "The amounts are not in use until the pool is shared in fixed amounts." if idle else ""


class OffersForm(forms.Form):
    def __init__(self, venue: Venue, offers: Offers, *args: Any) -> None:
        super().__init__(*args)
        self.currency = venue.currency
        for kind in ("rebuy", "add_on"):
            fields: dict[str, forms.Field] = {
                "chips": OptionalNumber("Chips", MAX_STACK, "Empty if there are none."),
                **{part: MoneyField(venue, label, empty_is_zero=True) for part, label in _PRICE.items()},
                "limit": OptionalNumber("Most for each entry", 1_000, "Empty for no limit."),
                "most_chips": OptionalNumber(
                    "Only with a stack of at most", MAX_STACK, "Empty for any stack. 1 for only when broke."
                ),
                "after_level": OptionalNumber("On sale from the end of level", MAX_STAGES, "Empty for the start."),
                "last_level": OptionalNumber(
                    "Through level, and any break after it", MAX_STAGES, "Empty for as long as entry."
                ),
            }
            for name, field in fields.items():
                value = getattr(getattr(offers, kind), name)
                self.fields[f"{kind}-{name}"] = field
                self.initial[f"{kind}-{name}"] = to_cents(value, self.currency) if name in _PRICE else value

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        titles = {"rebuy": "Rebuys", "add_on": "Add-ons"}
        return [(title, [field for field in self if field.name.startswith(kind)]) for kind, title in titles.items()]

    def part(self) -> Offers:
        data: dict[str, dict[str, object]] = {"rebuy": {}, "add_on": {}}
        for key, value in self.cleaned_data.items():
            kind, name = key.split("-")
            data[kind][name] = to_units(value, self.currency) if name in _PRICE else value
        try:
            return Offers.model_validate(data)
        except ValidationError as error:
            raise Refusal(f"{first_fault(error).capitalize()}.") from None

    def remark(self) -> str:
        """About what was typed and has no effect."""
        typed = {key for key, value in self.cleaned_data.items() if value}
        return " ".join(
            f"No {name} is on sale until you give it chips."
            for kind, name in {"rebuy": "rebuy", "add_on": "add-on"}.items()
            if f"{kind}-chips" not in typed and any(key.startswith(kind) for key in typed)
        )


class DesignForm(forms.Form):
    players = forms.IntegerField(min_value=2, max_value=MAX_CAPACITY)
    hours = forms.DecimalField(label="Hours to play", min_value=Decimal("0.5"), max_value=100, decimal_places=2)
    stack = OptionalNumber("Starting stack", MAX_STACK, "Empty to suit your chips.")
    level_minutes = OptionalNumber("Minutes a level", 120, "Empty to suit the time.")
    antes = forms.BooleanField(label="A big-blind ante from the first break", required=False)
