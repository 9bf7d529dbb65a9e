"""Finding the table of a player list, a night's results or a league's standings."""

import re
from dataclasses import replace

from tournaments.imports import home_towns, name_lists, name_notes, numbered_lists, people_words
from tournaments.imports.cells import to_lines
from tournaments.imports.grid import Kind, Line, Role
from tournaments.imports.headings import SEARCHED, Table, recognised
from tournaments.imports.numbers import ORDINAL_END, PLACE_WORD
from tournaments.imports.people import NAMES
from tournaments.imports.people_columns import guess
from tournaments.imports.sheet import Sheet

_HALVES = [Role.FIRST_NAME, Role.LAST_NAME]
_NOT_BEFORE_JUNIOR = re.compile(r",(?! (?:[JS]r|III?)\b)")
_NUMBERED = re.compile(rf"(\d{{1,4}}{ORDINAL_END}?)(?:[.):] ?| [-–] )(?=[^\W\d])(?!{PLACE_WORD})(.+)", re.IGNORECASE)


def find(sheet: Sheet, kind: Kind) -> Table:
    """In a file of cells under known headings, a name is whatever its cell holds."""
    table = _table(numbered_lists.tidied(sheet, kind), kind)
    is_exact = len(recognised(table.headings, kind)) > 1 and sheet.separated(kind)[1]
    return table if is_exact else name_notes.apart(table)


def _table(sheet: Sheet, kind: Kind) -> Table:
    if kind is Kind.PLAYERS and (typed := name_lists.find(sheet)):
        return typed
    if heading := home_towns.heading(sheet):
        return _beside_towns(sheet, kind, *heading)
    lines, separator = sheet.separated(kind)
    if lines and (separator != "," or any(_NOT_BEFORE_JUNIOR.search(row.text) or row.cells for row in sheet.rows)):
        table = guess(_with_numbers_apart(lines), kind, sheet.headed)
        if separator != "," or len(recognised(table.headings, kind)) > 1:
            return table
        if not people_words.has_loose_commas(sheet.whole()):
            if table.roles[-2:] == _HALVES and len(table.roles) < 4 and not table.headed:
                is_turned = any(re.fullmatch(r"[^,]+, [^,]+", row.text) for row in sheet.rows[-3:])  # Quill, Ada
                table.roles[-2:] = _HALVES[::-1] if is_turned else _HALVES
            return table
    if lines := sheet.aligned():
        table = guess(_with_numbers_apart(lines), kind, sheet.headed)
        if _has_whole_names(table, kind):
            return table
    whole = sheet.whole()
    if not whole or (len(recognised(whole[0].cells, kind)) == 1 and kind is Kind.PLAYERS and _is_plain(whole)):
        return guess(whole, kind, sheet.headed)
    lines, doubts = people_words.in_columns(whole, kind)
    table = guess(lines, kind, sheet.headed)
    return replace(table, warnings=(*table.warnings, *doubts))


def _beside_towns(sheet: Sheet, kind: Kind, number: int, headings: str) -> Table:
    whole = [Line(number, (headings,)) if line.number == number else line for line in sheet.whole()]
    lines, doubts = people_words.in_columns(whole, kind)
    table = guess(lines, kind, sheet.headed)
    if Role.NAME not in table.roles:
        return table
    at = table.roles.index(Role.NAME)
    names = home_towns.names_in([line.cells[at] for line in table.lines])
    cut = [
        Line(row, (*cells[:at], name, *cells[at + 1 :])) for (row, cells), name in zip(table.lines, names, strict=True)
    ]
    doubt = "Only a space parts each name from the next column, so where it ends is a guess."
    return replace(table, lines=cut, warnings=(*table.warnings, *doubts, doubt))


def _is_plain(lines: list[Line]) -> bool:
    """Under a lone heading like "Name", a number may tell two people apart."""
    return not any(re.search(r"@|\d[\d.,-]{4}|[-–,(] ?\W?\d", text) for _, (text,) in lines[:SEARCHED])


def _has_whole_names(table: Table, kind: Kind) -> bool:
    """Whether the wide gaps are all that separates the columns."""
    if not (columns := [at for at, role in enumerate(table.roles) if role in NAMES]):
        return False
    if len(recognised(table.headings, kind)) > 1 and all(line.cells[columns[0]] for line in table.lines[:3]):
        return True
    names = [line.cells[columns[0]] for line in table.lines[:SEARCHED]]
    return all(re.fullmatch(r"(?!\d+\W).*(?<![\d\s])|.*[^\W\d]\d+", name) and name for name in names)


def _with_numbers_apart(lines: list[Line]) -> list[Line]:
    """A first column like "1. Ada Quill" is two."""
    if 2 * sum(bool(_NUMBERED.fullmatch(line.cells[0])) for line in lines[:SEARCHED]) <= len(lines[:SEARCHED]):
        return lines
    found = (_NUMBERED.fullmatch(line.cells[0]) for line in lines)
    return to_lines(
        (number, (*(numbered.groups() if numbered else ("", first)), *rest))
        for (number, (first, *rest)), numbered in zip(lines, found, strict=True)
    )
