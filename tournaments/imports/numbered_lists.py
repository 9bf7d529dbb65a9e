"""Numbered and bulleted lists of people, brought to their plainest form: one mark and one name on each line."""

import re
from collections import Counter
from dataclasses import replace

from tournaments.imports.grid import Kind
from tournaments.imports.limits import MAX_CELL_LENGTH, check_extent
from tournaments.imports.numbers import ORDINAL_END
from tournaments.imports.people import BULLET, SEAT
from tournaments.imports.sheet import Sheet, SourceRow

_NUMBER = re.compile(rf"(?<!\S)(\d{{1,3}})(?:{ORDINAL_END}|[.)]):? (?=([^\W\d]))")
_WORD_AND_NUMBER = re.compile(r"\s*([^\W\d]+)\.? ?#?(?=\d{1,3}[-–—:.) ]+([^\W\d]))")


def tidied(sheet: Sheet, kind: Kind) -> Sheet:
    if any(row.cells or row.pieces or len(row.text) > MAX_CELL_LENGTH for row in sheet.rows):
        return sheet
    rows = [row._replace(text=text) for row in sheet.rows for text in _entries(row.text)]
    check_extent(len(rows), 1)
    if sheet.headed is None and all(BULLET.match(row.text.lstrip()) for row in rows):
        sheet = replace(sheet, headed=False)
    return replace(sheet, rows=_without_common_word(rows) if kind is Kind.PLAYERS else rows)


def _entries(text: str) -> list[str]:
    """Those of "1st Ada, 2nd Li and 3rd Tom", and any words before them."""
    found = [one for one in _NUMBER.finditer(text) if not one[2].islower() or text.islower()]
    if len(found) < 2 or [int(one[1]) for one in found] != list(range(1, len(found) + 1)):
        return [text]
    starts = [one.start() for one in found]
    parts = (text[start:end] for start, end in zip([0, *starts], [*starts, len(text)], strict=True))
    return [entry for part in parts if (entry := re.sub(r"(?:[,;.]? and|[,;.])$", "", part.strip()))]


def _without_common_word(rows: list[SourceRow]) -> list[SourceRow]:
    """A word that numbers most of the names, as in "Stol 1: Ada", is a seat in any language."""
    found = [_WORD_AND_NUMBER.match(row.text) for row in rows]
    words = Counter(one[1] for one in found if one and one[2].isupper())
    common, count = words.most_common(1)[0] if words else ("", 0)
    if count < 2 or 2 * count <= len(rows) or re.fullmatch(SEAT, f"{common} 1", re.IGNORECASE):
        return rows
    return [
        row._replace(text=f"Seat {row.text[one.end() :]}") if one and one[1] == common else row
        for row, one in zip(rows, found, strict=True)
    ]
