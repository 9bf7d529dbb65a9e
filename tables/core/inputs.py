"""What the requests of several audiences have in common."""

from typing import Annotated

from pydantic import PlainValidator, ValidationInfo

from rules_engine.errors import Refusal
from rules_engine.room.seating import Spot
from rules_engine.structure.blinds import MAX_CHIPS
from tournaments.core.change import EventChange
from tournaments.core.inputs.base import Input, Later
from tournaments.core.inputs.sources import Prefixed
from tournaments.core.inputs.values import Flag, Id, Maybe, Text, Whole, as_text, whole
from tournaments.core.whole_numbers import whole_number
from tournaments.entries.services import door


def read_spot(text: str) -> Spot:
    """From "3-7", table 3 seat 7."""
    table, dash, seat = text.partition("-")
    if not dash:
        raise Refusal("Choose a table and a seat.")
    return Spot(whole_number(table, "the table", 1, 9_999), whole_number(seat, "the seat", 1, 99))


def _spot(value: object, info: ValidationInfo) -> Spot:
    return read_spot(as_text(value, info))


TableAndSeat = Annotated[Spot, PlainValidator(_spot)]
Stack = Annotated[int, whole(0, MAX_CHIPS, "the stack")]


class OfEntry(Input):
    entry: Id


class OfEntries(Input):
    entry: list[Id]


class Seen(Input):
    """The number that the screen showed, such as the hand's or the level's."""

    seen: Whole


class Undo(Input):
    log: Id


class Button(Input):
    seat: Whole
    seen: Whole


class Vouched(Input):
    """What staff say of a player whom they let in."""

    checked: Flag
    member: Flag
    host: Text
    dealer: Flag

    @property
    def word(self) -> door.Word:
        return door.Word(self.checked, self.member, self.host[:100], self.dealer)


class VouchedEntry(Vouched):
    entry: Id


class Newcomer(Vouched):
    """A known player or, without one, the name of a new one."""

    player: Maybe[Id]
    name: Text


class Stacks(Input):
    """A count for each entry. `chips` stands for all of them."""

    entry: Later[list[Id]]
    chips: Text
    stack: Annotated[dict[str, Text], Prefixed("stack_")]

    def by_entry(self, change: EventChange | None = None) -> dict[int, int | None]:
        """Given the change, the refusal of a mistyped count names its player."""
        typed = {entry: self.chips or self.stack.get(str(entry)) for entry in self.entry()}
        return {entry: _stack(text, entry, change) if text else None for entry, text in typed.items()}

    def counted(self, change: EventChange | None = None) -> dict[int, int]:
        return {entry: stack for entry, stack in self.by_entry(change).items() if stack is not None}


def _stack(text: str, entry_id: int, change: EventChange | None) -> int:
    try:
        return whole_number(text, "a stack", 0, MAX_CHIPS)
    except Refusal as refusal:
        if change is None:
            raise
        raise Refusal(f"Check {change.entry(entry_id).name}'s count. {refusal}") from None
