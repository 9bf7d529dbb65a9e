"""An event's blinds and payouts, as an import will save them."""

from typing import TypedDict

from tournaments.imports.grid import Reading
from tournaments.imports.payouts import BandRow
from tournaments.imports.screens.choices import Choices
from tournaments.imports.screens.preview import MOST_SHOWN
from tournaments.imports.structures import LevelRow, StageRow


class StructureRows(TypedDict):
    rows: list[tuple[StageRow, bool]]  # and whether it is a level
    level_minutes: str
    break_minutes: str


class PayoutRows(TypedDict):
    rows: list[BandRow]
    unused_table: str  # how the pool is shared instead
    uses_table: bool


def structure_rows(reading: Reading[StageRow], choices: Choices) -> StructureRows:
    return StructureRows(
        rows=[(row, isinstance(row, LevelRow)) for row in reading.rows[:MOST_SHOWN]],
        level_minutes=choices["level_minutes"] or "20",
        break_minutes=choices["break_minutes"] or "10",
    )


def payout_rows(reading: Reading[BandRow], choices: Choices, unused_table: str) -> PayoutRows:
    """The box that puts the table to use is ticked until it has been offered and cleared."""
    is_ticked, was_asked = (choices["use_table"], choices["asked_use"]) if unused_table else ("", "")
    return PayoutRows(
        rows=reading.rows[:MOST_SHOWN], unused_table=unused_table, uses_table=bool(is_ticked or not was_asked)
    )
