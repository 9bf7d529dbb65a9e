"""The lines of a list of people that name nobody: titles, headings in words that are not known, and remarks."""

import re
from dataclasses import replace

from tournaments.imports.cells import is_blank
from tournaments.imports.dates import date_in
from tournaments.imports.grid import Kind, Line, left_out
from tournaments.imports.headings import HOME, SEARCHED, Table, is_title, under_headings
from tournaments.imports.people import MARKER, SEAT
from tournaments.imports.people_values import WORDED, is_place, is_typed, is_wide, mostly

_HEADING = re.compile(rf"{HOME}|notes?|status|[^?]+\?", re.IGNORECASE)
_NO_SCORE = re.compile(r"dn[fsp]|absent|abs|x|tb[acd]|\?+", re.IGNORECASE)
# What a list, or a part of one, is called.
_LIST_WORD = (
    r"confirmed|going|coming|playing|attending|attendance|invited|invitees|registered|regulars|reserves|alternates"
    r"|maybes?|rsvps?|wait(?:ing)? ?list|line.?up|people|friends|everyone|tonight|night|game|final table|seating"
)
_DAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_LABEL = re.compile(
    rf"(?:{SEAT}|(?:(?:the|not|home|{_DAY}) )?(?:{_LIST_WORD})(?: (?:{_LIST_WORD}))?)(?: ?\(.*\)| (?:[-–] )?\d.*)?",
    re.IGNORECASE,
)
_SHORT_NAME = 5  # letters; a lone word that is no longer is more likely somebody than a heading
_LONGEST_NAME = 5  # words; a longer line at the end of a table is its footer


def under_unknown(lines: list[Line], kind: Kind) -> Table:
    """The first full row is the headings if it is unlike the rows under it."""
    at = next((at for at, line in enumerate(lines[:SEARCHED]) if len(line.filled) > 1), None)
    body = _without_titles(lines)
    if at is None:
        at, below = len(lines) - len(body), body[1:SEARCHED]
    else:
        below = [line for line in lines[at + 1 : at + SEARCHED] if len(line.filled) > 1]
    top = lines[at]
    # A lone word over whole names. It may still be somebody's.
    is_unlike = len(below) > 1 and any(
        " " not in cell and WORDED.fullmatch(cell) and all(" " in MARKER.sub("", line.cells[column]) for line in below)
        for column, cell in enumerate(top.cells)
    )
    words, values = _over_values(top, below)
    if values:
        is_headings = _name_nights(values, below[0], has_words=is_unlike or bool(words))
    else:
        is_headings = bool(words) or _heads_words(top, below, is_unlike)
    if is_headings:
        table, warning = under_headings(lines[at:], kind, headed=True), "was taken for the headings."
        return replace(table, titles=tuple(lines[:at]), warnings=(f"Row {top.number} {warning}",))
    doubt = f"Row {top.number} was read as a player. If it holds the headings, mark it so."
    table, titles = under_headings(body, kind, headed=False), tuple(lines[: len(lines) - len(body)])
    return replace(table, titles=titles, warnings=(doubt,) * (is_unlike and not values))


def _over_values(top: Line, below: list[Line]) -> tuple[list[str], list[str]]:
    """The words and the values that a line has over columns of numbers, dates or addresses."""
    cells = [
        cell
        for column, cell in enumerate(top.cells)
        if cell and mostly([line.cells[column] for line in below if not is_blank(line.cells[column])], is_typed)
    ]
    words = [cell for cell in cells if not (is_typed(cell) or is_blank(cell) or _NO_SCORE.fullmatch(cell))]
    return words, [cell for cell in cells if cell not in words]


def _name_nights(values: list[str], following: Line, *, has_words: bool) -> bool:
    """Whether they are the weeks, the years or the dates over columns of scores."""
    first = int(values[0]) if re.fullmatch(r"20[0-4][0-9]", values[0]) else 1
    if values == [str(first + later) for later in range(len(values))]:
        return len(values) + (has_words or first > 1) > 2
    dated = all(re.fullmatch(r"\d\d?[/-]\d\d?|\d\d?\.\d\d?\.", cell) or date_in(cell) for cell in values)
    return dated and not any(map(date_in, following.cells))


def _heads_words(top: Line, below: list[Line], is_unlike: bool) -> bool:
    """With no numbers to go by: capitals, a question or a word like "Town", or a long word that stands out."""
    if not below:
        return False
    first, *others = top.filled
    is_long = len(first) > _SHORT_NAME and " " not in first and not any(map(str.isdigit, first)) and "@" not in first
    is_apart = len(below) > 2 and below[0].number > top.number + 1 and below[2].number == below[0].number + 2
    shouts = all(map(str.isupper, top.filled)) and not any(row.filled[0].isupper() for row in below)
    if is_long and ((is_unlike and len(below) > 2) or is_apart or (shouts and len(below) > 1)):
        return True
    return bool(others) and (shouts or all(map(_HEADING.fullmatch, others)))


def _without_titles(lines: list[Line]) -> list[Line]:
    wide = is_wide(lines)
    numbered = mostly([line.cells[0] for line in lines], lambda cell: MARKER.match(cell) or is_place(cell))
    for at, line in enumerate(lines[:-1]):
        apart = lines[at + 1].number > line.number + 1
        unlike = (wide and apart) or (numbered and not MARKER.match(line.cells[0]))
        if len(line.filled) > 1 or not (unlike or is_title(line.filled[0]) or _is_label(line.filled[0])):
            return lines[at:]
    return lines[-1:]


def _is_label(text: str) -> bool:
    """Like "Waiting list" or "Table 2", but not "Seat 2 - Ada"."""
    return bool(_LABEL.fullmatch(text)) and not MARKER.match(text)


def without_remarks(table: Table) -> Table:
    """A label names nobody. Nor, in a table of several columns, does a sentence with nothing beside it."""
    wide = is_wide(table.lines)

    def is_remark(text: str) -> bool:
        return _is_label(text) or (wide and (len(text.split()) > _LONGEST_NAME or is_title(text)))

    remarks = {line for line in table.lines if line.filled == [line.cells[0]] and is_remark(line.cells[0])}
    warnings = (*table.warnings, *map(left_out, sorted(remarks)))
    return replace(table, lines=[line for line in table.lines if line not in remarks], warnings=warnings)
