"""A structure whose columns only single spaces set apart, as text copied from a PDF or a web page has it."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from math import log

from rules_engine.structure.blinds import MAX_STAGES
from tournaments.imports import level_lists, level_text, numbers
from tournaments.imports.cells import is_blank, to_lines
from tournaments.imports.gaps import spread
from tournaments.imports.grid import Kind, Line
from tournaments.imports.headings import phrases
from tournaments.imports.level_blocks import blind_columns, stacked
from tournaments.imports.level_values import amount, blinds_among, counts_up, label, likeness, pair
from tournaments.imports.numbers import CURRENCY, HOUR_WORD, MINUTE_WORD

_AMOUNT = rf"(?:{CURRENCY} ?|t)?\d+(?:[.,'’]\d+)*(?: ?k\b|m\b)?(?: ?€(?! ?\d)|[€$£])?"
_LENGTH = rf"\d+(?:[.,]\d+)? ?{HOUR_WORD}(?: ?\d+ ?{MINUTE_WORD})?|\d+[ -]*{MINUTE_WORD}"
_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?| ?uhr| ?min)?"
_LABEL = rf"{level_text.LEVEL_WORD}[ :#.]*\d{{1,3}}\b[:.)]?|#?\d{{1,3}}(?:st|nd|rd|th|[.):])"
_BLANK = r"no antes?|none|n/a|[-–—−]+"
_DASH = "[-–—−‐]"
_THOUSANDS = re.compile(r"(?<=\d)(?<!\d{3}) (?=\d{3}(?!\d))")
_MOST_JOINS = 6  # in a line that could be read either way
_MISFIT = 8.0  # the cost of a value in a column of another sort, as against the logarithm of a ratio
_WIDEST = 24
_LONGEST_LEVEL = 120  # minutes; larger numbers are chips, which rise


def _values(dash: str) -> re.Pattern[str]:
    blinds = rf"{_AMOUNT}(?: ?/ ?{_AMOUNT}){{1,2}}|{_AMOUNT}(?:{dash}{_AMOUNT}){{1,2}}"
    value = rf"(?:{blinds}|{_LABEL}|{_CLOCK}|{_LENGTH}|{_AMOUNT}|\({_AMOUNT}\)|{_BLANK})[*,;]*(?!\S)"
    return re.compile(rf"(?P<value>{value})|\S+", re.IGNORECASE)


# A dash between spaces joins two blinds, or stands for no ante.
_READINGS = (_values(f" ?{_DASH}{{1,2}} ?"), _values(f"(?:{_DASH}{{1,2}} ?| {_DASH})"))


def layouts(lines: list[Line]) -> Iterator[list[Line]]:
    """Each way of cutting the lines that their dashes and their spaces allow."""
    seen = []
    for pattern, joins in product(_READINGS, (False, True) if len(lines) < 2 * MAX_STAGES else (False,)):
        rows = list(_with_thousands(lines, pattern)) if joins else [_cut(line, pattern) for line in lines]
        if rows not in seen:
            seen.append(rows)
            yield _table(rows)


def folded(lines: list[Line]) -> Iterator[list[Line]]:
    """Each way of making rows of a table that was copied with one cell on each line."""
    cells = [line for line in lines if _is_value(line.cells[0])]
    plain = [amount(line.cells[0]) for line in cells]
    top = lines.index(cells[0]) if cells else 0
    if len(cells) < 4 or 3 * len(cells) < 2 * (len(lines) - top) or (top < 2 and plain == sorted(set(plain))):
        return
    for width in range(7):
        rows: list[Line] = []
        opened: list[str] = []
        for number, (text,) in lines[top:]:
            in_break = rows and level_text.names_break(rows[-1].cells[0])
            opens = _opens_row(text, opened, width)
            if not _is_value(text):
                rows.append(Line(number, (text,)))
            elif in_break and (not opens or (width and _is_break_length(text, opened))):
                rows[-1] = Line(rows[-1].number, (f"{rows[-1].cells[0]} {'' if is_blank(text) else text}".strip(),))
            elif opens:
                opened = [text]
                rows.append(Line(number, (text,)))
            else:
                opened.append(text)
                rows[-1] = Line(rows[-1].number, (*rows[-1].cells, text))
        named = lines[:top][-max(len(row.cells) for row in rows) :]
        headings = [Line(named[0].number, (" ".join(line.cells[0] for line in named),))] if named else []
        if all(len(row.cells) <= _WIDEST for row in rows):
            yield _table([*headings, *rows])


def _opens_row(text: str, opened: list[str], width: int) -> bool:
    """With no `width`, a row starts at the next level's number, or at the next pair of blinds."""
    if width or not opened:
        return not opened or len(opened) >= width
    if pair(opened[0]):
        return bool(pair(text))
    return bool(blinds_among(opened[1:])) and label(text) == (label(opened[0]) or 0) + 1


def _is_break_length(text: str, before: list[str]) -> bool:
    blinds = blinds_among(before)
    is_next_label = label(text) == (label(before[0]) or 0) + 1
    return numbers.reads(numbers.minutes, text) and not is_next_label and not (blinds and amount(text) >= blinds[0])


def _is_value(text: str) -> bool:
    found = _READINGS[0].fullmatch(text)
    return bool(found and found["value"])


def _cut(line: Line, pattern: re.Pattern[str]) -> Line:
    """A level as its values, with any words between them in one cell. Any other line stays whole."""
    if sum(map(level_text.has_blinds, level_lists.listed(line.cells[0], alone=True))) > 1:
        return line
    text = re.sub(r"^[-*•·] (?=\S)|\|", " ", line.cells[0])
    found = [(one[0].strip("*,;()") if one["value"] else one[0], bool(one["value"])) for one in pattern.finditer(text)]
    cells: list[str] = []
    in_words = False
    for at, (word, is_value) in enumerate(found):
        following = [later for later, _ in found[at : at + 4]]
        # Among words, a number is part of the remark until the next level starts.
        in_words = not is_value or (in_words and not _starts_level(following))
        if (in_words and cells and not _is_value(cells[-1])) or (
            not is_value and cells and level_text.names_break(word) and level_text.has_length(cells[-1])
        ):
            cells[-1] += f" {word}"
        else:
            cells.append(word)
    values = [cell for cell in cells if _is_value(cell) and not is_blank(cell)]
    is_faulty_level = len(values) > 1 and all(map(_is_value, cells))
    is_row = blinds_among(values) and not level_text.is_remark(text) and not level_text.is_sentence(text)
    return Line(line.number, tuple(cells)) if (is_row or is_faulty_level) and len(cells) <= _WIDEST else line


def _starts_level(words: list[str]) -> bool:
    values = words[: next((at for at, word in enumerate(words) if not _is_value(word)), len(words))]
    return bool(blinds_among(values)) and (numbers.is_number(words[0]) or not level_text.has_length(words[0]))


def _with_thousands(lines: list[Line], pattern: re.Pattern[str]) -> Iterator[Line]:
    """For "6 1 500 3 000": closes up the spaces that leave a row most like the level before it."""
    before: tuple[str, ...] = ()
    for number, (text,) in lines:
        first, *parts = _THOUSANDS.split(re.sub(r"(?<=\d) (?=0\d\d(?!\d))", ",", text), _MOST_JOINS)
        joined = (
            first + "".join(gap + part for gap, part in zip(gaps, parts, strict=True))
            for gaps in product(" ,", repeat=len(parts))
        )
        best = max((_cut(Line(number, (choice,)), pattern) for choice in joined), key=partial(_follows, before))
        before = best.cells if blinds_among(best.cells) else before
        yield best


def _follows(before: tuple[str, ...], row: Line) -> tuple[int, bool, int]:
    """How well a row follows a level: by its blinds, then its number, and then its width."""
    like = likeness(*blinds) if (blinds := blinds_among(row.cells)) else 0
    if not before:
        return like, False, len(row.cells)
    return like, label(row.cells[0]) == (label(before[0]) or 0) + 1, -abs(len(row.cells) - len(before))


def _table(rows: list[Line]) -> list[Line]:
    """The rows in columns, one block under another, and under their headings."""
    first = next((at for at, row in enumerate(rows) if _has_values(row)), None)
    if first is None:
        return []
    body = to_lines(_in_columns(rows[first:], breaks_are_cells=True))
    if (in_one := stacked(body)) != body:
        rows = [*rows[:first], *(Line(line.number, tuple(line.filled)) for line in in_one)]
    lines = _in_columns(rows[first:], breaks_are_cells=False)
    full = [line.cells for line in lines if _has_values(line)]
    width = max((at for cells in full for at, cell in enumerate(cells[:-1], 1) if cell), default=0)
    if not width:
        return []
    numbered = counts_up([cells[0] for cells in full])
    above = [Line(number, _headings(text, width, numbered)) for number, (text, *_) in rows[:first]]
    if not any(len(line.cells) > 1 for line in above) and len(full) > 2 and sum(bool(c[width - 1]) for c in full) == 1:
        return []  # a number that only one row has, under no heading, could be anything
    # The headings of a later page.
    return to_lines([*above, *(line for line in lines if (line.cells[0],) not in [row.cells for row in rows[:first]])])


def _headings(text: str, width: int, numbered: bool) -> tuple[str, ...]:
    words = text.split()
    once = next((words[:size] for size in range(1, len(words)) if words == words[:size] * (len(words) // size)), words)
    named = phrases(once, (Kind.STRUCTURE,), width)
    return ("",) * (numbered and len(named) < width) + named if named else (text,)


def _has_values(row: Line) -> bool:
    return bool(pair(row.cells[0]) and _is_value(row.cells[0])) or sum(map(_is_value, row.cells)) > 1


def _in_columns(rows: list[Line], *, breaks_are_cells: bool) -> list[Line]:
    """A row that lacks a value, as early levels lack an ante, is matched to its neighbour. Words go last."""
    levels = [at for at, row in enumerate(rows) if _has_values(row) and (breaks_are_cells or not _is_break(row))]
    values = {at: [cell for cell in rows[at].cells if _is_value(cell)] for at in levels}
    width = max(map(len, values.values()), default=0)
    full = [at for at in levels if len(values[at]) == width]
    blinds = blind_columns([values[at] for at in full])
    needed = {blinds[0].first, blinds[0].last} if len(blinds) == 1 else set()
    placed: dict[int, list[str]] = {}
    for order in ([at for at in levels if at >= full[0]], [at for at in reversed(levels) if at <= full[0]]):
        near: list[str] = []
        for at in order:
            cells = [c for c in rows[at].cells if _is_value(c) or (breaks_are_cells and level_text.names_break(c))]
            cells = cells if len(cells) <= width else values[at]
            row = _beside(
                cells,
                near or cells,
                needed if cells == values[at] and blinds_among(cells) else set(),
                is_later=at > full[0],
            )
            placed[at] = [*row, " ".join(cell for cell in rows[at].cells if cell not in cells)]
            near = [cell if _is_value(cell) else old for cell, old in zip(row, near or row, strict=True)]
    return [Line(row.number, tuple(placed.get(at) or [" ".join(row.filled)])) for at, row in enumerate(rows)]


def _is_break(row: Line) -> bool:
    return any(map(level_text.names_break, row.cells)) and not blinds_among(row.cells)


def _beside(cells: Sequence[str], near: Sequence[str], needed: set[int], *, is_later: bool) -> list[str]:
    def cost(at: int, column: int) -> float:
        if is_blank(cells[at]) or not _is_value(cells[at]):
            return _MISFIT * (column in needed)
        (sort, size), (other_sort, other_size) = _measure(cells[at]), _measure(near[column])
        apart = 2 if not (size and other_size) else abs(log(size / other_size)) if sort == other_sort else _MISFIT
        falls = max(size, other_size) > _LONGEST_LEVEL and size != other_size and (size < other_size) == is_later
        return apart + falls - _MISFIT * (column in needed)

    return spread(cells, len(near), cost)


def _measure(cell: str) -> tuple[str, int]:
    """A value's sort and size."""
    if blinds := pair(cell):
        return "blinds", blinds[1]
    if re.fullmatch(f"{_LENGTH}|{_CLOCK}", cell, re.IGNORECASE):
        return "time", 1
    return ("number", amount(cell)) if numbers.is_number(cell) else ("label", label(cell) or 0)
