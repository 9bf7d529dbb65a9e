"""A league's standings so far, from a grid: one row for each player."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from rules_engine.leagues.points import MAX_POINTS
from tournaments.imports import numbers
from tournaments.imports.cells import is_blank
from tournaments.imports.duplicates import Duplicate, find_duplicates
from tournaments.imports.grid import Grid, Line, Reading, Role, at_row, quoted, reading
from tournaments.imports.people import people

MOST_COUNTED = 100_000


@dataclass(frozen=True)
class StandingRow:
    row: int
    name: str
    email: str
    points: Decimal
    nights: int | None
    wins: int | None
    knockouts: int | None
    known: Duplicate | None  # its index is into the known names
    repeats: Duplicate | None  # its index is into these rows, and is an earlier one


def read(grid: Grid, known: Sequence[str] = ()) -> Reading[StandingRow]:
    grid.require("the points", Role.POINTS)
    mark, warnings = numbers.decimal_mark(grid.column(Role.POINTS), grid.decimal_mark)
    found = list(people(grid, warnings))
    flags = find_duplicates([person.name for _, person in found], known, [person.email for _, person in found])
    rows: list[StandingRow] = []
    for (line, person), (match, repeats) in zip(found, flags, strict=True):
        with at_row(line.number):
            points = points_in(grid, line, mark)
            nights, wins, knockouts = (count_in(grid, line, role) for role in (Role.NIGHTS, Role.WINS, Role.KNOCKOUTS))
        if points is None:
            warnings.append(f"Row {line.number}: {person.name} has no points.")
        if repeats:
            other = rows[repeats.index]
            warnings.append(f"Row {line.number}: {person.name} may be {other.name} of row {other.row} ({repeats.why}).")
        points = points or Decimal(0)
        rows.append(
            StandingRow(line.number, person.name, person.email, points, nights, wins, knockouts, match, repeats)
        )
    return reading(grid, rows, warnings, "players")


def points_in(grid: Grid, line: Line, decimal_mark: str) -> Decimal | None:
    if is_blank(cell := grid.cell(line, Role.POINTS)):
        return None
    points = numbers.number(cell, "the score", decimal_mark)
    if points > MAX_POINTS:
        raise ValueError(f"the score {quoted(cell)} is more than {MAX_POINTS:,}")
    return Decimal(f"{points.normalize():f}")


def count_in(grid: Grid, line: Line, role: Role) -> int | None:
    cell = grid.cell(line, role)
    return None if is_blank(cell) else numbers.whole(cell, f"the number of {role}", 0, MOST_COUNTED)
