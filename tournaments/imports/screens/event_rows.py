"""An event's blinds and payouts, as an import will save them."""

from dataclasses import dataclass
from typing import TypedDict

from rules_engine.games import AnteKind
from rules_engine.structure.rotation import Rotation
from tournaments.imports.grid import Reading
from tournaments.imports.payouts import BandRow
from tournaments.imports.screens.choices import Choices
from tournaments.imports.screens.preview import MOST_SHOWN
from tournaments.imports.stage_rows import LevelRow, StageRow
from tournaments.imports.structures import StructureReading, has_only_bets


@dataclass(frozen=True)
class AnteQuestion:
    kinds: list[tuple[str, str]]
    suggested: AnteKind
    chosen: str
    fixed: AnteKind | None  # the event's, once it cannot change


@dataclass(frozen=True)
class RotationQuestion:
    games: str
    hands: str
    no_pot_limit_ante: str
    offered_games: str
    offered_hands: str
    offered_no_pot_limit_ante: str


class StructureRows(TypedDict):
    more: dict[int, str]  # by row, what a mixed or limit level has beside its blinds and its ante
    rotation: RotationQuestion | None
    as_limit: str  # the answer, if the sheet leaves that to be asked
    rows: list[tuple[StageRow, bool]]  # and whether it is a level
    level_minutes: str
    offered_level_minutes: str
    break_minutes: str
    ante: AnteQuestion | None


class PayoutRows(TypedDict):
    rows: list[BandRow]
    unused_table: str  # how the pool is shared instead
    uses_table: bool


def structure_rows(
    reading: StructureReading, choices: Choices, fixed_ante: AnteKind | None, rotation: Rotation | None
) -> StructureRows:
    """`rotation` is the event's, which stays unless the sheet has one of its own."""
    minutes, ante = str(reading.level_minutes or 20), None
    if suggested := reading.ante_kind:
        kinds = [(kind.value, kind.label) for kind in AnteKind]
        ante = AnteQuestion(kinds, suggested, choices.answer("ante_kind", suggested), fixed_ante)
    asked = _rotation(reading, choices, rotation)
    return StructureRows(
        more={row.row: more for row in reading.rows if isinstance(row, LevelRow) and (more := _more(row))},
        rotation=asked,
        as_limit=(choices["as_limit"] or "1") if has_only_bets(reading.rows) and not asked else "",
        rows=[(row, isinstance(row, LevelRow)) for row in reading.rows[:MOST_SHOWN]],
        level_minutes=choices.answer("level_minutes", minutes),
        offered_level_minutes=minutes,
        break_minutes=choices["break_minutes"] or "10",
        ante=ante,
    )


def _rotation(reading: StructureReading, choices: Choices, own: Rotation | None) -> RotationQuestion | None:
    if not (games := ", ".join(reading.rotation or (own.games if own else ()))):
        return None
    hands = str(reading.hands or (own and own.hands) or "")
    no_ante = "0" if reading.pot_limit_ante and (own is None or own.pot_limit_ante) else "1"
    offered = {"rotation": games, "hands": hands, "no_pot_limit_ante": no_ante}
    return RotationQuestion(*(choices.answer(name, value) for name, value in offered.items()), *offered.values())


def _more(row: LevelRow) -> str:
    said = (
        row.game,
        f"bets {row.small_bet:,} / {row.big_bet:,}" * bool(row.small_bet),
        f"stud ante {row.stud_ante:,}" * bool(row.stud_ante),
        f"bring-in {row.bring_in:,}" * bool(row.bring_in),
        f"NL/PL blinds {row.no_limit_small_blind:,} / {row.no_limit_big_blind:,}" * bool(row.no_limit_big_blind),
    )
    return ", ".join(filter(None, said))


def payout_rows(reading: Reading[BandRow], choices: Choices, unused_table: str) -> PayoutRows:
    """The box that puts the table to use is ticked until it has been offered and cleared."""
    is_ticked, was_asked = (choices["use_table"], choices["asked_use"]) if unused_table else ("", "")
    return PayoutRows(
        rows=reading.rows[:MOST_SHOWN], unused_table=unused_table, uses_table=bool(is_ticked or not was_asked)
    )
