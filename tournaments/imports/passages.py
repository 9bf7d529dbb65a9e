"""Finding a table in a longer document, such as a house's whole rule sheet."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from tournaments.imports.cells import tidy
from tournaments.imports.grid import Line, left_out
from tournaments.imports.limits import MAX_CELL_LENGTH
from tournaments.imports.sheet import Sheet

_LONGEST_REMARK = 3  # lines between two rows of one table
_LONGEST_PAGE_BREAK = 15  # the same, if the rows after them carry on from those before
_MOST_TITLES = 8
_OPENING = 300  # characters, which are enough to tell what a line is
_PARAGRAPH = re.compile(r"(?:[^\s;|]+ ){12}")


class Part(Enum):
    ROW = auto()  # surely of such a table
    FILLER = auto()  # of some table: a break, a total, a faulty row
    HEADINGS = auto()
    PROSE = auto()


@dataclass
class _Run:
    start: int
    end: int  # its last row, or the last of the lines that follow that without a remark between
    last: int  # the last line that is no prose
    rows: list[int] = field(default_factory=list)


def table_in(
    sheet: Sheet, part_of: Callable[[str], Part], carries_on: Callable[[Sequence[str], Sequence[str]], bool], what: str
) -> tuple[Sheet, list[str]]:
    """The longest table with the titles over it, and what was left out. `carries_on` compares the rows of two parts."""
    texts = [tidy(row.text[:MAX_CELL_LENGTH].replace("\t", " ; ")) for row in sheet.rows]
    parts = [part_of(text[:_OPENING]) for text in texts]
    runs: list[_Run] = []
    for run in _runs(parts):
        near = runs and run.start - runs[-1].end <= _LONGEST_PAGE_BREAK
        if near and carries_on([texts[at] for at in runs[-1].rows[-2:]], [texts[at] for at in run.rows]):
            runs[-1].end = run.end
            runs[-1].rows += run.rows
        else:
            runs.append(run)
    # A paragraph is only a remark, however long it is.
    kept = [
        row._replace(text=row.text[:MAX_CELL_LENGTH]) if part is Part.PROSE else row
        for row, part in zip(sheet.rows, parts, strict=True)
    ]
    if not runs:
        return replace(sheet, rows=kept), []
    best = runs[0] if sheet.headed else max(runs, key=lambda run: len(run.rows))
    start = 0 if sheet.headed else best.start
    for at in reversed(range(max(start - _MOST_TITLES, 0), start)):
        if parts[at] in (Part.ROW, Part.FILLER) or (parts[at] is Part.PROSE and _PARAGRAPH.search(texts[at])):
            break
        start = at
    lines = [Line(row.number, (text,)) for row, text in zip(sheet.rows, texts, strict=True)]
    warnings = [*left_out_together(lines[:start]), *left_out_together(lines[best.end + 1 :])]
    if rival := next((run for run in runs if run is not best and 1 < len(run.rows) > (run.end - run.start) / 3), None):
        first, last = lines[rival.start].number, lines[rival.end].number
        warnings.append(
            f"Rows {first} to {last} may be another {what}, and were not read. Paste them alone to read them."
        )
    return replace(sheet, rows=kept[start : best.end + 1]), warnings


def _runs(parts: list[Part]) -> list[_Run]:
    runs: list[_Run] = []
    for at, part in enumerate(parts):
        if part is Part.PROSE:
            continue
        if (
            not runs
            or at - runs[-1].last > _LONGEST_REMARK + 1
            or (part is Part.HEADINGS and parts[at - 1] is not part)
        ):
            runs.append(_Run(at, at, at))
        runs[-1].last = at
        if part is Part.ROW or not runs[-1].rows or runs[-1].end == at - 1:
            runs[-1].end = at
        if part is Part.ROW:
            runs[-1].rows.append(at)
    return [run for run in runs if run.rows]


def left_out_together(lines: list[Line]) -> list[str]:
    if len(lines) > _LONGEST_REMARK:
        return [f"Rows {lines[0].number} to {lines[-1].number} are not part of the table, and were left out."]
    return [left_out(line) for line in lines if any(map(str.isalnum, "".join(line.cells)))]
