"""A blind structure from a grid."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from itertools import pairwise, zip_longest
from statistics import median

from pydantic import ValidationError

from rules_engine.errors import Refusal
from rules_engine.games import AnteKind
from rules_engine.rules.setting import first_fault
from rules_engine.structure import variants
from rules_engine.structure.blinds import MAX_STAGES, Break, Level, Stage, Structure
from rules_engine.structure.rotation import MAX_GAMES, Rotation
from tournaments.imports import level_text, mixed_levels, numbers
from tournaments.imports.cells import is_blank, is_total
from tournaments.imports.grid import Grid, Line, Reading, Role, at_row, left_out, reading
from tournaments.imports.numbers import is_number
from tournaments.imports.stage_rows import BreakRow, LevelRow, StageRow

_STEEPEST = 5  # times the small blind, or the big blind before
_NO = ("0", "false", "n", "nein", "non", "não", "nee", "nej")


@dataclass(frozen=True)
class StructureReading(Reading[StageRow]):
    """With what the sheet suggests for the questions that saving asks."""

    ante_kind: AnteKind | None  # None if there are no antes
    level_minutes: int | None
    rotation: tuple[str, ...] = ()
    hands: int = 0
    pot_limit_ante: bool = True


def read(grid: Grid) -> StructureReading:
    bets = (Role.BETS, Role.SMALL_BET, Role.COMPLETION) if Role.SMALL_BLIND not in grid.roles else ()
    grid.require("the small blind", Role.SMALL_BLIND, Role.BLINDS, *bets)
    grid.require("the big blind", Role.BIG_BLIND, Role.BLINDS, *bets)
    rows: list[StageRow] = []
    warnings = []
    remarks = _sentences(grid)
    for line, following in zip_longest(grid.lines, grid.lines[1:]):
        with at_row(line.number):
            found = [] if line in remarks else _stages(grid, line) + _break_in_notes(grid, line, following)
            chips = level_text.colour_up(" ; ".join(line.filled))
        if not found and chips and rows and isinstance(rows[-1], BreakRow):
            rows[-1] = replace(rows[-1], colour_up=chips)
        elif not found or (not rows and isinstance(found[0], BreakRow)):
            warnings.append(left_out(line))
        else:
            rows += found
        _check_length(rows, MAX_STAGES * (MAX_GAMES if Role.GAME in grid.roles else 1))
    mixed = mixed_levels.gathered(grid, rows) if mixed_levels.is_mixed(grid) else mixed_levels.Mixed(rows)
    rows, warnings = mixed.rows, warnings + mixed.warnings + mixed_levels.unread_games(grid)
    _check_length(rows, MAX_STAGES)
    levels = [row for row in rows if isinstance(row, LevelRow)]
    if mixed_levels.is_mixed(grid):
        _check_playable(levels)
    warnings += _doubts(levels)
    if untimed := [row.row for row in rows if row.minutes is None]:
        more = f" and {len(untimed) - 1} more" if len(untimed) > 1 else ""
        warnings.append(f"No length is given in row {untimed[0]}{more}.")
    if rows and isinstance(rows[-1], BreakRow):
        warnings.append(f"Row {rows[-1].row}: a break after the last level is not played.")
    told = reading(grid, rows, warnings, "levels").warnings
    usual = next(filter(None, (level_text.usual_minutes(text) for _, text in grid.source)), None)
    return StructureReading(
        rows, told, _ante_kind(grid, levels), usual, mixed.rotation, mixed.hands, mixed.pot_limit_ante
    )


def _check_playable(levels: list[LevelRow]) -> None:
    for level in levels:
        try:
            to_level(level, minutes=1)
        except ValidationError as error:
            raise Refusal(f"Row {level.row}: {first_fault(error)}.") from error


def _check_length(rows: list[StageRow], most: int) -> None:
    if len(rows) > most:
        raise Refusal(f"Row {rows[most].row}: a structure can have at most {MAX_STAGES} levels and breaks.")


def sound_rows(grid: Grid) -> list[StageRow]:
    """The rows that can be read, to tell how well a guess at the columns fits."""
    rows: list[StageRow] = []
    remarks = _sentences(grid)
    for line in grid.lines:
        with suppress(ValueError):
            rows += [] if line in remarks else _stages(grid, line)
    return rows


def _sentences(grid: Grid) -> set[Line]:
    """The lines that only speak of blinds, among others that list them."""
    priced = [line for line in grid.lines if level_text.has_blinds(grid.cell(line, Role.BLINDS))]
    # Its commas may have cut a sentence into cells.
    onward = {line: ", ".join(filter(None, line.cells[grid.roles.index(Role.BLINDS) :])) for line in priced}
    spoken = {line for line in priced if any(map(level_text.is_sentence, (grid.cell(line, Role.BLINDS), onward[line])))}
    return spoken if 2 * len(spoken) <= len(priced) else set()


def _doubts(levels: list[LevelRow]) -> Iterator[str]:
    for earlier, later in pairwise(levels):
        if earlier.game != later.game or not (earlier.big_blind and later.big_blind):
            continue
        if later.big_blind < earlier.big_blind:
            yield f"Row {later.row}: the big blind falls from {earlier.big_blind:,} to {later.big_blind:,}."
        elif later.big_blind > _STEEPEST * earlier.big_blind:
            yield f"Row {later.row}: the big blind leaps from {earlier.big_blind:,} to {later.big_blind:,}."
    for level in levels:
        if level.big_blind > _STEEPEST * level.small_blind:
            yield f"Row {level.row}: blinds of {level.small_blind:,} and {level.big_blind:,} are far apart."
        if level.ante > level.big_blind > 0:
            yield f"Row {level.row}: the ante ({level.ante:,}) is more than the big blind."
    if len(levels) == 1:
        yield "Only one level is listed. The rulebook says whether the blinds then double or stay."


def _ante_kind(grid: Grid, levels: list[LevelRow]) -> AnteKind | None:
    """One ante for the whole table is half the big blind or more. One from each player is a quarter or less."""
    anted = [level for level in levels if level.ante and level.big_blind and (level.stud_ante or not level.bring_in)]
    if not (shares := [level.ante / (level.no_limit_big_blind or level.big_blind) for level in anted]):
        return None
    words = " ".join([grid.heading(Role.ANTE), grid.heading(Role.BLINDS), *grid.column(Role.BLINDS)]).lower()
    named = re.search(r"(?<![-/] )(?<![-/])\b(?:bba|(?:bb|big blind|button)[ -]?ante|ante \(?bb)", words)
    return AnteKind.BIG_BLIND if named or median(shares) >= 0.4 else AnteKind.PER_PLAYER


def to_structure(
    rows: Sequence[StageRow], level_minutes: int = 20, break_minutes: int = 10, rotation: Rotation | None = None
) -> Structure:
    """The two lengths are for rows that have none."""
    try:
        stages: list[Stage] = [
            Break(minutes=row.minutes or break_minutes, colour_up=row.colour_up)
            if isinstance(row, BreakRow)
            else to_level(row, level_minutes)
            for row in rows
        ]
        while stages and isinstance(stages[-1], Break):
            stages.pop()
        return Structure(stages=tuple(stages), rotation=rotation)
    except ValidationError as error:
        raise Refusal(f"The blinds: {first_fault(error)}.") from error


def to_level(row: LevelRow, minutes: int) -> Level:
    given = {name: value for name, value in asdict(row).items() if value and name != "row"}
    return Level.model_validate({"minutes": minutes} | given)


def has_only_bets(rows: Sequence[StageRow]) -> bool:
    """Whether the sheet gives bets beside its blinds, and nothing else that says that its game is a limit one."""
    levels = [row for row in rows if isinstance(row, LevelRow)]
    return any(row.small_bet for row in levels) and all(
        row.big_blind and not (row.game or row.bring_in) for row in levels
    )


def without_bets(rows: Sequence[StageRow]) -> list[StageRow]:
    return [replace(row, small_bet=0, big_bet=0) if isinstance(row, LevelRow) else row for row in rows]


def _stages(grid: Grid, line: Line) -> list[StageRow]:
    """A level and any break after it, a break, or nothing for a title or a remark."""
    small, big = grid.cell(line, Role.SMALL_BLIND), grid.cell(line, Role.BIG_BLIND)
    both = grid.cell(line, Role.BLINDS)
    if is_total(line):
        return []
    priced = all(is_number(cell) and numbers.number(cell, "") for cell in (small, big))
    if priced or (level_text.has_blinds(both) and not level_text.is_remark(both)):
        return [_level(grid, line), *_break_after(grid, line)]
    if all(is_blank(cell) or _is_zero(cell) for cell in (small, big, both)) and mixed_levels.has_bets(grid, line):
        return [_level(grid, line, has_blinds=False), *_break_after(grid, line)]
    words = " ; ".join(line.filled)
    if level_text.names_break(words) or level_text.names_colour_up(words):
        pause = _break(grid, line)
        meant = pause.minutes or (level_text.names_break(words) and not level_text.is_remark(words))
        return [pause] if meant and " every " not in words.lower() else []
    if _has_only_a_length(grid, line):
        return [_break(grid, line)]
    if variants.is_known(grid.cell(line, Role.GAME)) and any(map(str.isdigit, words)) and len(line.filled) > 1:
        raise ValueError("its blinds or its bets cannot be read. Write them like 100/200, each under its heading")
    return [_level(grid, line)] if _is_faulty_level(line, small, big, both, grid.cell(line, Role.MINUTES)) else []


def _is_zero(cell: str) -> bool:
    return is_number(cell) and not numbers.number(cell, "")


def _has_only_a_length(grid: Grid, line: Line) -> bool:
    """A break in a language that is not known here, or with no name. In the last row it is the total time."""
    chips = [grid.cell(line, role) for role in (Role.SMALL_BLIND, Role.BIG_BLIND, Role.BLINDS, Role.ANTE)]
    numbered = any(map(str.isdigit, grid.cell(line, Role.LEVEL)))
    unpriced = chips[:2] == ["0", "0"] or (all(map(is_blank, chips)) and not numbered)
    return unpriced and line != grid.lines[-1] and numbers.reads(numbers.minutes, _length(grid, line))


def _length(grid: Grid, line: Line) -> str:
    """Its cell, in minutes if the heading says seconds or hours."""
    cell = grid.cell(line, Role.MINUTES)
    heading = grid.heading(Role.MINUTES).lower() if is_number(cell) else ""
    if re.search(r"\bsec|_sec|\(s\)", heading):
        return f"{(numbers.number(cell, '') / 60).normalize():f}"
    return f"{cell} h" if re.search(r"\((hours|hrs|h)\)", heading) else cell


def _is_faulty_level(line: Line, small: str, big: str, both: str, length: str) -> bool:
    """Whether to refuse a row with no sound blinds, or only to leave it out, as "Starting stack, 10000"."""
    first = line.filled[0]
    if line.filled == [length]:
        return False
    if is_number(first) or sum(map(is_number, line.filled)) > 1:
        return True
    if level_text.starts_with_label(first):
        text = " ".join(line.filled) if both == first else both  # commas may have cut a sentence into cells
        is_title = text.endswith(":") or len(re.findall(r"[^\W\d]{3,}", text)) > 3
        return any(map(str.isdigit, small + big + both[4:])) and not is_title
    return bool(small and big) and any(map(str.isdigit, small + big)) and not re.search(r"^\D+ \D+$|:$", first)


def _level(grid: Grid, line: Line, *, has_blinds: bool = True) -> LevelRow:
    ante, length = None, None
    if not has_blinds:
        small = big = 0
    elif Role.SMALL_BLIND in grid.roles and Role.BIG_BLIND in grid.roles:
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
    level = LevelRow(line.number, small, big, ante or 0, length)
    return mixed_levels.with_its_game(grid, line, level) if mixed_levels.is_mixed(grid) else level


def _break(grid: Grid, line: Line) -> BreakRow:
    own = _length(grid, line)
    # Without headings, or under a merged cell, a break's length may be in any column.
    unused = (Role.IGNORE, Role.LEVEL, Role.COLOUR_UP)
    used = [cell for cell, role in zip(line.cells, grid.roles, strict=True) if role not in unused]
    if not is_blank(own) and not any(map(str.isalpha, own)) and own != "0":
        length: int | None = numbers.minutes(own)
    else:
        stated = (level_text.break_minutes(cell) for cell in (own, *used, *line.filled))
        bare = (numbers.minutes(cell) for cell in used if numbers.reads(numbers.minutes, cell))
        length = next(filter(None, stated), None) or next(bare, None)
    return BreakRow(line.number, length, level_text.colour_up(" ; ".join(line.filled)) or _colour_up(grid, line))


def _colour_up(grid: Grid, line: Line) -> str:
    """From a column of its own, which says yes or no, or names the chips."""
    cell = grid.cell(line, Role.COLOUR_UP)
    if is_blank(cell) or cell.lower() in _NO:
        return ""
    return level_text.colour_up("colour up" if cell == "1" else f"colour up {cell}")


def _break_in_notes(grid: Grid, line: Line, following: Line | None) -> list[BreakRow]:
    """A level's note like "then a 10 minute break", unless the break has a row or a column of its own."""
    notes = [cell for cell, role in zip(line.cells, grid.roles, strict=True) if role is Role.IGNORE]
    note = next(filter(level_text.names_break, notes), "")
    if not note or level_text.is_remark(note) or [type(row) for row in _stages(grid, line)] != [LevelRow]:
        return []
    if not following or any(map(level_text.names_break, following.filled[:2])):
        return []
    return [BreakRow(line.number, level_text.break_minutes(note), level_text.colour_up(note))]


def _break_after(grid: Grid, line: Line) -> list[BreakRow]:
    cell = grid.cell(line, Role.BREAK_AFTER)
    if is_blank(cell) or cell.lower() in _NO:
        return []
    length = numbers.minutes(cell) if numbers.reads(numbers.minutes, cell) else level_text.stated_minutes(cell)
    return [BreakRow(line.number, length, level_text.colour_up(cell) or _colour_up(grid, line))]
