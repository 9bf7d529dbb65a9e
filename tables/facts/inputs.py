"""What a tablet sends: its facts, in order, and the values of those that are about a hand."""

import re
from enum import StrEnum, auto
from typing import Annotated

from pydantic import BaseModel, Field, PlainValidator, StringConstraints, TypeAdapter, ValidationError, ValidationInfo

from rules_engine.errors import Refusal
from rules_engine.rules.setting import first_fault
from rules_engine.structure.blinds import MAX_CHIPS
from tables.models import Fact
from tournaments.core.inputs.base import Input, Later
from tournaments.core.inputs.sources import Last
from tournaments.core.inputs.values import Choice, Id, Maybe, Text, Whole, as_text, whole

MOST_FACTS = 100  # in one request
MOST_VALUES = 60
LONGEST_VALUE = 1_000
OLDEST = 10 * 365 * 24 * 3_600_000
_KEY = "[A-Za-z0-9_-]{16,64}"
_Text = Annotated[str, StringConstraints(max_length=LONGEST_VALUE, pattern="^[^\x00]*$")]


class Reported(BaseModel):
    key: Annotated[str, StringConstraints(pattern=f"^{_KEY}$")]
    place: Annotated[int, Field(ge=0, le=2**53)]
    age: Annotated[int, Field(ge=0, le=OLDEST)]  # in milliseconds, since a tablet's own clock may be hours out
    kind: Fact.Kind
    values: Annotated[dict[_Text, Annotated[list[_Text], Field(max_length=MOST_VALUES)]], Field(max_length=MOST_VALUES)]


_REPORTS = TypeAdapter(Annotated[list[Reported], Field(min_length=1, max_length=MOST_FACTS)])


def _reports(value: object, info: ValidationInfo) -> list[Reported]:
    try:
        return _REPORTS.validate_json(as_text(value, info))
    except ValidationError as error:
        raise Refusal(f"These are not a tablet's taps: {first_fault(error).removesuffix('.')}.") from None


def _tablet(value: object, info: ValidationInfo) -> str:
    if not re.fullmatch(_KEY, name := as_text(value, info)):
        raise Refusal("A tablet's name for itself is 16 to 64 letters and digits.")
    return name


class Batch(Input):
    tablet: Annotated[str, PlainValidator(_tablet)]
    facts: Annotated[list[Reported], PlainValidator(_reports), Last("facts")]


class InHand(Input):
    seat: Later[Whole]
    amount: Later[Maybe[Annotated[int, whole(1, MAX_CHIPS)]]]
    size: Text  # "least" or "most", in place of an amount
    high: list[Whole]
    low: list[Whole]


class FromTheFloor(Input):
    class Do(StrEnum):
        RETRY = auto()
        DISMISS = auto()
        DISMISS_ALL = auto()

    fact: Id
    do: Choice[Do]
    through: Later[Id]  # the newest fact that the page listed
