"""The parts of a preview that every import has: the file as it is, and what saving it asks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tournaments.core.change import Outcome
from tournaments.imports.decoding import ENCODINGS
from tournaments.imports.grid import ROLES, Grid, Line, Reading, Role
from tournaments.imports.screens.choices import Choices

GRID_LINES = 8
MOST_SHOWN = 200


@dataclass(frozen=True)
class ShownGrid:
    columns: list[tuple[str, Role]]  # each one's heading and role
    roles: list[tuple[Role, str]]
    lines: Sequence[Line]
    cut_from: int | None  # how many lines there are, if not all are shown


@dataclass(frozen=True)
class Source:
    grid: ShownGrid | None
    sheets: list[tuple[str, str]]  # empty unless there is a choice
    sheet: str
    encodings: list[tuple[str, str]]


@dataclass(frozen=True)
class Saving:
    rows: int
    cut_to: int | None  # how many are shown, if not all
    warnings: list[str]
    outcome: Outcome  # of the last try
    approval: str | None  # as typed, or None while it is not asked for
    reason: str | None  # the same
    asks_if_sure: bool


def shown_source(grid: Grid | None, *, is_text_file: bool) -> Source | None:
    """A text file that cannot be read still offers its encodings."""
    encodings = [(name, name) for name in ENCODINGS if is_text_file]
    if grid is None:
        return Source(None, [], "", encodings) if is_text_file else None
    shown = ShownGrid(
        columns=list(zip(grid.headings, grid.roles, strict=True)),
        roles=[(role, role.label) for role in ROLES[grid.kind]],
        lines=grid.lines[:GRID_LINES],
        cut_from=len(grid.lines) if len(grid.lines) > GRID_LINES else None,
    )
    sheets = [(name, name) for name in grid.sheets] if len(grid.sheets) > 1 else []
    return Source(shown, sheets, grid.sheet, encodings)


def saving(reading: Reading[Any], outcome: Outcome, choices: Choices, *, is_sure: bool) -> Saving:
    """A remedy stays on show once it has been filled in, because the next try may need another as well."""
    approval, overrule, reason = choices["approval"], choices["overrule"], choices["reason"]
    return Saving(
        rows=len(reading.rows),
        cut_to=MOST_SHOWN if len(reading.rows) > MOST_SHOWN else None,
        warnings=reading.warnings,
        outcome=outcome,
        approval=approval if approval or outcome.remedy == "approval" else None,
        reason=reason if overrule or outcome.remedy in ("overrule", "dealer") else None,
        asks_if_sure=is_sure or outcome.remedy == "sure",
    )
