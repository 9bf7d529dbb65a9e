"""A blind structure from a grid."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from pydantic import ValidationError

from rules_engine.errors import Refusal
from rules_engine.rules.setting import first_fault
from rules_engine.structure.blinds import MAX_STAGES, Break, Level, Stage, Structure
from tournaments.imports import level_text, numbers
from tournaments.imports.cells import is_blank, is_total
from tournaments.imports.grid import Grid, Line, Reading, Role, at_row, left_out, reading
from tournaments.imports.numbers import is_number


@dataclass(frozen=True)
class LevelRow:
    row: int
    small_blind: int
    big_blind: int
    ante: int
    minutes: int | None


@dataclass(frozen=True)
class BreakRow:
    row: int
    minutes: int | None
    colour_up: str


StageRow = LevelRow | BreakRow


def read(grid: Grid) -> Reading[StageRow]:
    grid.require("the small blind", Role.SMALL_BLIND, Role.BLINDS)
    grid.require("the big blind", Role.BIG_BLIND, Role.BLINDS)
    rows: list[StageRow] = []
    warnings = []
    for line in grid.lines:
        with at_row(line.number):
            found = _stages(grid, line)
            chips = level_text.colour_up(" ; ".join(line.filled))
        if not found and chips and rows and isinstance(rows[-1], BreakRow):
            rows[-1] = replace(rows[-1], colour_up=chips)
        elif not found or (not rows and isinstance(found[0], BreakRow)):
            warnings.append(left_out(line))
        else:
            rows += found
        if len(rows) > MAX_STAGES:
            raise Refusal(f"Row {line.number}: a structure can have at most {MAX_STAGES} levels and breaks.")
    for earlier, later in pairwise(row for row in rows if isinstance(row, LevelRow)):
        if later.big_blind < earlier.big_blind:
            warnings.append(f"Row {later.row}: the big blind falls from {earlier.big_blind:,} to {later.big_blind:,}.")
    if untimed := [row.row for row in rows if row.minutes is None]:
        more = f" and {len(untimed) - 1} more" if len(untimed) > 1 else ""
        warnings.append(f"No length is given in row {untimed[0]}{more}.")
    if rows and isinstance(rows[-1], BreakRow):
        warnings.append(f"Row {rows[-1].row}: a break after the last level is not played.")
    return reading(grid, rows, warnings, "levels")


def to_structure(rows: Sequence[StageRow], level_minutes: int = 20, break_minutes: int = 10) -> Structure:
    """The two lengths are for rows that have none."""
    try:
        stages: list[Stage] = [
            Break(minutes=row.minutes or break_minutes, colour_up=row.colour_up)
            if isinstance(row, BreakRow)
            else Level(
                small_blind=row.small_blind,
                big_blind=row.big_blind,
                ante=row.ante,
                minutes=row.minutes or level_minutes,
            )
            for row in rows
        ]
        while stages and isinstance(stages[-1], Break):
            stages.pop()
        return Structure(stages=tuple(stages))
    except ValidationError as error:
        raise Refusal(f"The blinds: {first_fault(error)}.") from error


def _stages(grid: Grid, line: Line) -> list[StageRow]:
    """A level and any break after it, a break, or nothing for a title or a remark."""
    small, big = grid.cell(line, Role.SMALL_BLIND), grid.cell(line, Role.BIG_BLIND)
    both = grid.cell(line, Role.BLINDS)
    if is_total(line):
        return []
    priced = all(is_number(cell) and numbers.number(cell, "") for cell in (small, big))
    if priced or (level_text.has_blinds(both) and not _is_remark(both)):
        return [_level(grid, line), *_break_after(grid, line)]
    words = " ; ".join(line.filled)
    if level_text.names_break(words) or level_text.names_colour_up(words):
        pause = _break(grid, line)
        meant = pause.minutes or (level_text.names_break(words) and not _is_remark(words))
        return [pause] if meant and " every " not in words.lower() else []
    if _has_only_a_length(grid, line):
        return [_break(grid, line)]
    return [_level(grid, line)] if _is_faulty_level(line, small, big, both, grid.cell(line, Role.MINUTES)) else []


def _has_only_a_length(grid: Grid, line: Line) -> bool:
    """A break in a language that is not known here, or with no name. In the last row it is the total time."""
    chips = [grid.cell(line, role) for role in (Role.SMALL_BLIND, Role.BIG_BLIND, Role.BLINDS, Role.ANTE)]
    numbered = any(map(str.isdigit, grid.cell(line, Role.LEVEL)))
    unpriced = chips[:2] == ["0", "0"] or (all(map(is_blank, chips)) and not numbered)
    return unpriced and line != grid.lines[-1] and numbers.reads(numbers.minutes, _length(grid, line))


def _length(grid: Grid, line: Line) -> str:
    """Its cell, in minutes if the heading says seconds or hours."""
    cell = grid.cell(line, Role.MINUTES)
    heading = grid.headings[grid.roles.index(Role.MINUTES)].lower() if is_number(cell) else ""
    if re.search(r"\bsec|_sec|\(s\)", heading):
        return f"{(numbers.number(cell, '') / 60).normalize():f}"
    return f"{cell} h" if re.search(r"\((hours|hrs|h)\)", heading) else cell


def _is_remark(text: str) -> bool:
    """Like "Late entry closes at the first break" or "Buy-in 20/10"."""
    opening = numbers.plain(text).lstrip("*( ")
    return opening.startswith(("late ", "regist", "entry", "re-ent", "rebuy", "add-on", "buy", "note"))


def _is_faulty_level(line: Line, small: str, big: str, both: str, length: str) -> bool:
    """Whether to refuse a row with no sound blinds, or only to leave it out, as "Starting stack, 10000"."""
    first = line.filled[0]
    if line.filled == [length]:
        return False
    if is_number(first) or sum(map(is_number, line.filled)) > 1:
        return True
    if level_text.starts_with_label(first):
        return any(map(str.isdigit, small + big + both[4:]))
    return bool(small and big) and any(map(str.isdigit, small + big)) and not re.search(r"^\D+ \D+$|:$", first)


def _level(grid: Grid, line: Line) -> LevelRow:
    ante, length = None, None
    if Role.SMALL_BLIND in grid.roles and Role.BIG_BLIND in grid.roles:
        small = numbers.whole(grid.cell(line, Role.SMALL_BLIND), "the small blind", 1)
        big = numbers.whole(grid.cell(line, Role.BIG_BLIND), "the big blind", 1)
    else:
        small, big, ante, length = level_text.level(grid.cell(line, Role.BLINDS))
    if small > big:
        raise ValueError(f"the small blind ({small:,}) is more than the big blind ({big:,})")
    if not is_blank(cell := grid.cell(line, Role.ANTE)):
        ante = big if cell.lower() in ("bb", "bba") else numbers.whole(cell, "the ante")
    if not is_blank(cell := _length(grid, line)):
        length = numbers.minutes(cell)
    return LevelRow(line.number, small, big, ante or 0, length)


def _break(grid: Grid, line: Line) -> BreakRow:
    own = _length(grid, line)
    # Without headings, or under a merged cell, a break's length may be in any column.
    used = [cell for cell, role in zip(line.cells, grid.roles, strict=True) if role not in (Role.IGNORE, Role.LEVEL)]
    if not is_blank(own) and not any(map(str.isalpha, own)) and own != "0":
        length: int | None = numbers.minutes(own)
    else:
        stated = (level_text.break_minutes(cell) for cell in (own, *used, *line.filled))
        bare = (numbers.minutes(cell) for cell in used if numbers.reads(numbers.minutes, cell))
        length = next(filter(None, stated), None) or next(bare, None)
    return BreakRow(line.number, length, level_text.colour_up(" ; ".join(line.filled)))


def _break_after(grid: Grid, line: Line) -> list[BreakRow]:
    cell = grid.cell(line, Role.BREAK_AFTER)
    if is_blank(cell) or cell.lower() in ("0", "false", "n"):
        return []
    length = numbers.minutes(cell) if numbers.reads(numbers.minutes, cell) else level_text.stated_minutes(cell)
    return [BreakRow(line.number, length, level_text.colour_up(cell))]
