"""A file or pasted text as a grid, with a guessed role for each column."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules_engine.errors import Refusal
from tournaments.imports import (
    documents,
    payout_layouts,
    payouts,
    people_layouts,
    players,
    results,
    standings,
    structure_layouts,
    structures,
)
from tournaments.imports.decoding import decode
from tournaments.imports.grid import Grid, Kind, Line, Reading, Role, left_out, quoted
from tournaments.imports.headings import SEARCHED, Table, recognised
from tournaments.imports.limits import MAX_BYTES
from tournaments.imports.numbers import is_number
from tournaments.imports.sheet import Edits, Sheet
from tournaments.saves import grids as saves_grids
from tournaments.saves.save import is_save

READERS: dict[Kind, Callable[[Grid], Reading[Any]]] = {
    Kind.STRUCTURE: structures.read,
    Kind.PLAYERS: players.read,
    Kind.PAYOUTS: payouts.read,
    Kind.RESULTS: results.read,
    Kind.STANDINGS: standings.read,
}
_SHEET_NAMES = {
    Kind.STRUCTURE: "structure|blind|level|round",
    Kind.PLAYERS: "player|member|roster|name",
    Kind.PAYOUTS: "payout|prize",
    Kind.RESULTS: "result",
    Kind.STANDINGS: "standing|leaderboard|ranking",
}
_MOST_LINES = {Kind.STRUCTURE: 1_000, Kind.PAYOUTS: 2_000}  # far more than either can use, remarks included
_ZIP = b"PK\x03\x04"
_UNEDITED = Edits()


class NoColumns(Refusal):
    """The rows could be read, but not cut into cells. Leaving one out may help."""

    def __init__(self, message: str, source: tuple[tuple[int, str], ...]) -> None:
        super().__init__(message)
        self.source = source


def load(kind: Kind, source: bytes | str, *, sheet: str = "", encoding: str = "", edits: Edits = _UNEDITED) -> Grid:
    """`sheet`, `encoding` and `edits` overrule the guesses. Faults in the rows are left for the second step to name."""
    if len(source) > MAX_BYTES:
        raise Refusal(f"An import can be at most {MAX_BYTES // 1_000_000} MB.")
    if isinstance(source, str):
        return _grid(kind, Sheet.of_text(source, kind), edits, [])
    if is_save(source):
        return _from_save(saves_grids.grid(kind, source), edits)
    if documents.is_pdf(source):
        rows, warnings = documents.read_pdf(source)
        return _grid(kind, Sheet(rows), edits, warnings)
    if documents.is_xls_or_ods(source):
        return _from_workbook(kind, *documents.read_workbook(source, sheet), edits)
    if source.startswith(_ZIP):
        from tournaments.imports.workbook import read_workbook  # not at the top: openpyxl takes 6 MB

        return _from_workbook(kind, *read_workbook(source, sheet), edits)
    text, warnings = decode(source, encoding)
    return _grid(kind, Sheet.of_text(text, kind), edits, warnings)


def is_text_file(source: bytes | str) -> bool:
    """Whether it has an encoding to choose."""
    if isinstance(source, str):
        return False
    return not (source.startswith(_ZIP) or documents.is_pdf(source) or documents.is_xls_or_ods(source))


def _from_save(grid: Grid, edits: Edits) -> Grid:
    sheet = Sheet.of_cells(grid.lines)
    kept = {row.number for row in sheet.edited(Edits(edits.dropped)).rows}
    lines = tuple(line for line in grid.lines if line.number in kept)
    return grid.model_copy(update={"lines": lines, "source": sheet.listed()})


def _from_workbook(kind: Kind, names: list[str], sheets: dict[str, list[Line]], edits: Edits) -> Grid:
    filled = {name: lines for name, lines in sheets.items() if lines}
    if not filled:
        raise Refusal("There is nothing to import: the sheet is empty.")

    def fit(name: str) -> tuple[bool, int, bool]:
        top = filled[name][: 2 * SEARCHED]
        named = max(len(recognised(line.cells, kind)) for line in top)
        titled = bool(re.search(_SHEET_NAMES[kind], name, re.IGNORECASE))
        try:
            READERS[kind](_grid(kind, Sheet.of_cells(top), _UNEDITED, []))
        except Refusal:
            return titled, named, False
        return titled, named, True

    best = max(filled, key=fit) if len(filled) > 1 else next(iter(filled))
    warnings = [f"Of the workbook's sheets, only {quoted(best)} was read."] if len(filled) > 1 else []
    grid = _grid(kind, Sheet.of_cells(filled[best]), edits, warnings)
    return grid.model_copy(update={"sheet": best, "sheets": tuple(names)})


def _grid(kind: Kind, sheet: Sheet, edits: Edits, warnings: list[str]) -> Grid:
    if not sheet.rows:
        raise Refusal("There is nothing to import: it is empty.")
    if kind in _MOST_LINES and len(sheet.rows) > _MOST_LINES[kind]:
        raise Refusal(f"This kind of import can have at most {_MOST_LINES[kind]:,} rows.")
    kept = sheet.edited(edits)
    try:
        table = _table(kind, kept) if kept.rows else Table((), [], [], cause="Every row is left out.")
    except Refusal as refusal:
        raise NoColumns(refusal.message, sheet.listed()) from refusal
    guessed = sum(role is not Role.IGNORE for role in table.roles)
    # Without clear headings, a title is hard to tell from a row.
    doubtful = (t for t in table.titles if not table.headed or guessed == 1 or sum(map(is_number, t.filled)) > 1)
    warnings = [*warnings, *map(left_out, doubtful), *table.warnings]
    if not table.headed and guessed > 1:
        warnings.append("The columns have no headings, so what each holds is a guess.")
    semicolons = 2 * sum(";" in row.text and not row.cells for row in kept.rows[:SEARCHED]) > len(kept.rows[:SEARCHED])
    update = {"source": sheet.listed(), "decimal_mark": "," if semicolons or sheet.separator == ";" else "."}
    return replace(table, warnings=tuple(warnings)).grid(kind).model_copy(update=update)


def _table(kind: Kind, sheet: Sheet) -> Table:
    if kind is Kind.STRUCTURE:
        return structure_layouts.find(sheet)
    return payout_layouts.find(sheet) if kind is Kind.PAYOUTS else people_layouts.find(sheet, kind)
