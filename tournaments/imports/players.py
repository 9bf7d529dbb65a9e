"""A player list from a grid."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules_engine.errors import Refusal
from tournaments.imports.duplicates import Duplicate, find_duplicates
from tournaments.imports.grid import Grid, Line, Reading, Role, reading
from tournaments.imports.people import MARKER, people
from tournaments.players.particulars import Particulars

_NOTHING = re.compile(r"[-–—?]+|n/a|none", re.IGNORECASE)  # but NO and NA are countries


@dataclass(frozen=True)
class PlayerRow:
    row: int
    name: str
    nickname: str
    email: str
    phone: str
    particulars: Particulars
    known: Duplicate | None  # its index is into the known names
    repeats: Duplicate | None  # its index is into these rows, and is an earlier one


def read(grid: Grid, known: Sequence[str] = ()) -> Reading[PlayerRow]:
    """Likely duplicates are flagged and kept: two people can share a name."""
    warnings: list[str] = []
    found = list(people(grid, warnings))
    flags = find_duplicates([person.name for _, person in found], known, [person.email for _, person in found])
    rows = [
        PlayerRow(
            line.number,
            person.name,
            person.nickname,
            person.email,
            grid.cell(line, Role.PHONE),
            _particulars(grid, line, warnings),
            *flagged,
        )
        for (line, person), flagged in zip(found, flags, strict=True)
    ]
    for row in rows:
        if row.repeats:
            other = rows[row.repeats.index]
            warnings.append(f"Row {row.row}: {row.name} may be {other.name} of row {other.row} ({row.repeats.why}).")
        elif row.known:
            warnings.append(f"Row {row.row}: {row.name} may be your player {known[row.known.index]} ({row.known.why}).")
    return reading(grid, rows, warnings, "players")


def _particulars(grid: Grid, line: Line, warnings: list[str]) -> Particulars:
    """A first name with no last name beside it is only what somebody goes by."""
    roles = (Role.FIRST_NAME, Role.LAST_NAME, Role.COUNTRY, Role.PLAYER_NUMBER)
    first, last, country, number = ("" if _NOTHING.fullmatch(cell := grid.cell(line, role)) else cell for role in roles)
    names = (MARKER.sub("", first), MARKER.sub("", last).rstrip(",;")) if first and last else ("", "")
    try:
        return Particulars.typed(*names, country, number)
    except Refusal as refusal:
        warnings.append(f"Row {line.number}: {refusal.message} The player is kept without those details.")
        return Particulars()
