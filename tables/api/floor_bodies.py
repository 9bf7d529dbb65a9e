"""What several of the floor's writes hold: seats, and counts of chips."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import BaseModel, Field

from rules_engine.errors import Refusal
from rules_engine.room.seating import Spot
from rules_engine.structure.blinds import MAX_CHIPS
from tables.api.bodies import Id, Write
from tables.models.table import MAX_TABLE_NUMBER
from tournaments.events.services.events import MAX_CAPACITY

Chips = Annotated[int, Field(strict=True, ge=1, le=MAX_CHIPS)]
TableNumber = Annotated[int, Field(strict=True, ge=1, le=MAX_TABLE_NUMBER)]
SeatNumber = Annotated[int, Field(strict=True, ge=1, le=99)]


class Part(BaseModel):
    """An object within a write, which is as strict."""

    model_config = Write.model_config


class TableAndSeat(Part):
    table: TableNumber
    seat: SeatNumber

    @property
    def spot(self) -> Spot:
        return Spot(self.table, self.seat)


class ChipCount(Part):
    entry: Id
    chips: Chips


class ChipCounts(Write):
    stacks: Annotated[list[ChipCount], Field(max_length=MAX_CAPACITY)]

    def by_entry(self) -> dict[int, int]:
        require_once_each(one.entry for one in self.stacks)
        return {one.entry: one.chips for one in self.stacks}


def require_once_each(entries: Iterable[int]) -> None:
    named = set()
    for entry in entries:
        if entry in named:
            raise Refusal(f"Entry {entry} is named twice.")
        named.add(entry)
