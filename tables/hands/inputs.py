"""What action mode's taps hold, and the pages of past hands."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BeforeValidator, PlainValidator, ValidationInfo

from rules_engine.errors import Refusal
from rules_engine.structure.blinds import MAX_CHIPS
from tables.core.inputs import Stacks
from tables.models import EventTable
from tournaments.core.inputs.base import Input, Later
from tournaments.core.inputs.sources import PrefixedLists
from tournaments.core.inputs.values import Choice, Flag, Id, Text, Whole, as_text, whole
from tournaments.core.whole_numbers import whole_number

MOST_SILENT_CHIPS = 60


def _silent_chips(value: object, info: ValidationInfo) -> list[int]:
    """From "100+100+25"."""
    chips = [text for text in as_text(value, info).split("+") if text.strip()]
    if not 1 <= len(chips) <= MOST_SILENT_CHIPS:
        raise Refusal(f"Tap each chip that was put out, up to {MOST_SILENT_CHIPS}.")
    return [whole_number(chip, "a chip", 1, MAX_CHIPS) for chip in chips]


def _number_or_none(value: object, info: ValidationInfo) -> int | None:
    """A link with anything else in it shows the page as if it had none."""
    text = as_text(value, info)
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 5 else None


class Mode(Stacks):
    mode: Choice[EventTable.Mode]


class OnHand(Input):
    hand: Id
    seen: Whole


class Forfeit(OnHand):
    seat: Whole


class InHand(OnHand):
    """Only `hand` and `seen` are checked at once. The rest wait for the hand's lock."""

    do: Text
    seat: Later[Whole]
    amount: Later[Annotated[int, whole(1, MAX_CHIPS)]]


class Entered(InHand):
    pot: Later[Whole]
    high: Later[list[Whole]]
    low: Later[list[Whole]]
    muck: Later[list[Whole]]
    board: list[Text]
    cards: Annotated[dict[str, list[Text]], PrefixedLists("cards_")]
    # For each player asked about so far, 1 if they declared playing the board and 0 if not.
    declared: Later[list[Annotated[int, whole(0, 1, "the answer on playing the board")]]]


class Happened(InHand):
    what: Text
    said_to: Flag
    called_first: Flag
    my_fault: Flag
    chips: Later[Annotated[Sequence[int], PlainValidator(_silent_chips)]]
    second: Later[Annotated[int, whole(1, MAX_CHIPS, "the second amount")]]


class PastHands(Input):
    table: Annotated[int | None, BeforeValidator(_number_or_none)]


class PastHand(Input):
    step: Annotated[int | None, BeforeValidator(_number_or_none)]
