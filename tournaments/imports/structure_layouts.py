"""Finding the table of a blind structure: its rows are cut in each way that they allow, and the best is kept."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rules_engine.errors import Refusal
from rules_engine.structure.blinds import MAX_STAGES
from tournaments.imports import level_lists, level_text, level_words, mixed_columns, structures
from tournaments.imports.cells import to_lines
from tournaments.imports.grid import Kind, Line, Role
from tournaments.imports.headings import Table, recognised
from tournaments.imports.level_values import Blinds, amount, blinds_among, likeness, rises
from tournaments.imports.numbers import plain
from tournaments.imports.passages import Part, table_in
from tournaments.imports.sheet import Sheet
from tournaments.imports.stage_rows import LevelRow
from tournaments.imports.structure_columns import guess

_WORD = re.compile(r"[^\W\d_]{2,}")
_NUMBERS = (re.compile(r"\d+(?:[.,'’]\d+| 000)*(?: ?k\b|m\b)?"), re.compile(r"\d+"))  # the second is for CSV
_BETWEEN_BLINDS = re.compile(r"(?:[\W\d]|to|t|bb|sb|big|small|blinds?){1,30}")
_BIG_BLINDS = re.compile(r"\d/\W?(\d{1,9})")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d00(?![\d/]))")
_LONGEST_LEAD = 12  # words before the blinds of a level
_SHORTEST_LADDER = 5

_ONE_EACH = "A level needs a small blind and a big blind. Put each level on a row of its own, like 25/50."


def find(sheet: Sheet) -> Table:
    if mixed := mixed_columns.find(sheet):
        return mixed
    sheet, warnings = table_in(sheet, _part, _carries_on, "structure")
    if not sheet.is_searchable:
        raise Refusal(f"The table is too large for a structure, which has at most {MAX_STAGES} levels and breaks.")
    table = _best(sheet)
    return replace(table, warnings=(*warnings, *table.warnings))


def _best(sheet: Sheet) -> Table:
    lines, separator = sheet.separated(Kind.STRUCTURE)
    cut = lines or sheet.aligned() or to_lines((number, text.split()[:50]) for number, (text,) in sheet.whole())
    if not cut:
        return Table((), [], [])
    if not sheet.headed and _names_blinds(
        [cells[0] for _, cells in cut if len(cells) > 1 and any(map(str.isdigit, cells[1]))]
    ):
        turned = guess(to_lines((cut[0].number, cells) for cells in zip(*(c for _, c in cut), strict=True)))
        if turned.headed and _fit(turned)[0] > _fit(guess(cut))[0]:  # the levels run across the page
            return turned
    first = guess(cut, sheet.headed)
    is_named = _names_blinds(first.headings)
    is_cut = 2 * sum(len(line.filled) > 1 for line in first.lines) > len(first.lines)
    if not is_named and (_are_ladders(cut) or _start_again(sheet)):
        cause = f"The amounts rise along each row, as if each row were a whole structure. {_ONE_EACH}"
        return Table(("",) * len(cut[0].cells), [Role.IGNORE] * len(cut[0].cells), cut, cause=cause)
    if lines and (first.cause or (is_named and is_cut and sum(map(bool, first.headings)) > 1)):
        return first
    tables = [first] * bool(lines) + [guess(layout, sheet.headed) for layout in _layouts(sheet) if layout]
    fits = [_fit(table) for table in tables]
    if lines and separator != "," and fits[0][0] == max(fits)[0]:
        return first
    best = tables[fits.index(max(fits))]
    if limits := next((table for table in tables if table.cause), None):
        return limits
    if not best.has_blinds and best.lines and 2 * sum(len(line.filled) == 1 for line in cut) > len(cut):
        cause = f"Each row holds only one amount. {_ONE_EACH}"
        return replace(best, cause=cause if any(amount(line.cells[0]) for line in cut) else "")
    return best


def _names_blinds(cells: Sequence[str]) -> bool:
    named = recognised(cells, Kind.STRUCTURE).keys()
    return Role.BLINDS in named or {Role.SMALL_BLIND, Role.BIG_BLIND} <= named


def _layouts(sheet: Sheet) -> Iterator[list[Line]]:
    whole = sheet.whole()
    yield sheet.aligned()
    yield level_lists.in_stages(whole)
    yield from level_words.layouts(whole)
    yield from level_words.folded(whole)


def _fit(table: Table) -> tuple[int, int, bool]:
    """How much of a structure the table gives: first in blinds, and then in antes, lengths and breaks."""
    rows = structures.sound_rows(table.grid(Kind.STRUCTURE)) if table.has_blinds else []
    levels = [row for row in rows if isinstance(row, LevelRow)]
    blinds = sum(1 + 2 * likeness(level.small_blind, level.big_blind) for level in levels)
    falls = sum(later.big_blind < earlier.big_blind for earlier, later in pairwise(levels))
    more = len(rows) + sum(bool(row.minutes) for row in rows) + sum(bool(row.ante) for row in levels)
    return blinds - falls, more, table.headed


def _are_ladders(lines: list[Line]) -> bool:
    """Whether the rows are like "25, 50, 75, 100, 150", each step up to three times the last."""

    def is_ladder(values: list[int]) -> bool:
        steps = "".join("+" if low < high <= 3 * low else " " for low, high in pairwise(values) if low != high)
        return "+" * (_SHORTEST_LADDER - 1) in steps and steps.count(" ") <= 1 + len(steps) // 5

    rows = [values for line in lines if len(values := [a for cell in line.cells if (a := amount(cell))]) > 1]
    return bool(rows) and 3 * sum(map(is_ladder, rows)) >= 2 * len(rows) + 1


def _start_again(sheet: Sheet) -> bool:
    """Whether each row lists rising levels from the bottom. Blocks side by side start ever higher."""
    rows = [[int(big) for big in _BIG_BLINDS.findall(_THOUSANDS.sub("", row.text))] for row in sheet.rows]
    rows = [bigs for bigs in rows if bigs]
    if len(rows) < 2 or not all(len(bigs) > 3 and rises(bigs) for bigs in rows):
        return False
    return 2 * sum(earlier[0] < later[0] for earlier, later in pairwise(rows)) < len(rows) - 1


def _part(text: str) -> Part:
    words = _WORD.findall(text)
    count = len(_NUMBERS[1].findall(text))
    if _blinds_in(text):
        return Part.ROW
    known = len(recognised(words, Kind.STRUCTURE).keys() - {Role.BREAK_AFTER, Role.COLOUR_UP})
    if known > 1 and count < 2 and len(set(words)) <= 3 * known and not text.endswith("."):
        return Part.FILLER if level_text.names_break(text) and known < 3 else Part.HEADINGS
    pause = len(words) <= _LONGEST_LEAD and (level_text.names_break(text) or level_text.names_colour_up(text))
    return Part.FILLER if pause or (count and len(words) <= (2 if count < 3 else 2 * count) < 20) else Part.PROSE


def _blinds_in(text: str) -> Blinds | None:
    """The first two neighbouring numbers near the start of a line that are like blinds."""
    words = plain(text)
    if level_text.is_remark(words):
        return None
    for pattern in _NUMBERS:
        for small, big in pairwise(pattern.finditer(words)):
            blinds = blinds_among([small[0], big[0]])
            near = len(_WORD.findall(words[: small.start()])) <= _LONGEST_LEAD
            if blinds and near and _BETWEEN_BLINDS.fullmatch(words[small.end() : big.start()]):
                return blinds_among(pattern.findall(words)) or blinds
    return None


def _carries_on(before: Sequence[str], after: Sequence[str]) -> bool:
    last, first = _blinds_in(before[-1]), _blinds_in(after[0])
    is_table = all(len(rows) > 1 or len(_WORD.findall(rows[0])) <= 4 for rows in (before, after))
    return bool(is_table and last and first and last[1] <= first[1])
