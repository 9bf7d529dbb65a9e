"""Finding a payout table: its rows are cut in each way that they allow, until the shares add up to 100."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules_engine.errors import Refusal
from tournaments.imports import payout_text, payouts
from tournaments.imports.cells import is_blank, is_total, to_lines
from tournaments.imports.grid import Kind, Line, Role, left_out
from tournaments.imports.headings import Table, phrases, recognised
from tournaments.imports.numbers import CURRENCY, is_number, plain, reads
from tournaments.imports.passages import Part, table_in
from tournaments.imports.payout_columns import guess
from tournaments.imports.payout_text import field, is_ordinal, is_whole_pool, places
from tournaments.imports.sheet import Sheet

_BULLET = re.compile(r"^[-*•·▪◦–] ?")
_NUMBERING = re.compile(r"\d\d?[.)] ")
_WORD = re.compile(r"[^\W\d_]{3,}")
_COUNT = r"\d+(?:,\d{3})*(?:st|nd|rd|th)?"
_VALUE = re.compile(
    rf"(?:(?:up to|over|under|[<>≤≥]=?) ?{_COUNT}|{_COUNT} ?(?:[-–—~]+|to) ?{_COUNT}(?![.,]?\d* ?%)"
    rf"|{_COUNT} ?(?:\+|or more|or less|or fewer|and up)|(?:{CURRENCY} ?)?\d+(?:[.,]\d+)*(?:st|nd|rd|th|\.| ?%| ?€)?)"
    r"(?: (?:players?|entries|entrants|places?)\b)?:?(?!\S)|\S+",
    re.IGNORECASE,
)
_FIELD_PHRASE = re.compile(
    r"(?:(?:up to|over|under|(?:more|less|fewer) than) \d+|\d+ ?(?:[-–—~]|to|thru|through) ?\d+|\d+ ?(?:\+|or more))"
    r" (?:players|entries|entrants|runners|people)\b",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"(?:[,;.]|(?<=[%)])) (?:and )?")
_LONGEST_LABEL = 9  # words that name a field or a place


def find(sheet: Sheet) -> Table:
    sheet, warnings = table_in(sheet, _part, lambda _before, _after: True, "payout table")
    table = _best(sheet)
    return replace(table, warnings=(*warnings, *table.warnings))


def _best(sheet: Sheet) -> Table:
    lines, separator = sheet.separated(Kind.PAYOUTS)
    if not sheet.is_searchable:
        return guess(lines or sheet.whole(), sheet.headed)
    whole = sheet.whole()
    cut = [guess(lines, sheet.headed)] if lines else []
    across = [guess(layout, sheet.headed) for layout in _under_values(whole)]
    named = [heading for table in cut for heading in table.headings if heading]
    if len(named) > 1 and (is_ordinal(named[0]) or not _labelled(named[0])[0] or not cut[0].headings[0]):
        return next(filter(_adds_up, [*cut, *(table for table in across if Role.PLACE in table.roles)]), cut[0])
    aligned = [guess(layout, sheet.headed)] if (layout := sheet.aligned()) else []
    spoken = _sentences(whole, sheet.headed)
    last = guess(whole, sheet.headed)
    # If none adds up, the first says why.
    tables = [*cut * (separator != "," or not spoken), *across, *aligned, *spoken, *cut, last]
    return next(filter(_adds_up, tables), None) or next((table for table in tables if table.cause), tables[0])


def _adds_up(table: Table) -> bool:
    try:
        warnings = payouts.read(table.grid(Kind.PAYOUTS)).warnings
    except Refusal:
        return False
    lost = [*table.titles, *(line for line in table.lines if left_out(line) in warnings and not is_total(line))]
    return not any("%" in (text := " ".join(line.filled)) and _labelled(text)[0] for line in lost)


def _labelled(text: str) -> tuple[str, str]:
    """The field or the places that a line is for, if any, and the rest of it."""
    text = _BULLET.sub("", text)
    if (numbering := _NUMBERING.match(text)) and _names_field(_opening(text[numbering.end() :])[0]):
        text = text[numbering.end() :]
    named = _FIELD_PHRASE.search(text)
    if named and named.start() and is_whole_pool(rest := f"{text[: named.start()]} … {text[named.end() :]}"):
        return named[0], rest
    return _opening(text)


def _names_field(label: str) -> bool:
    """A lone number may as well be a place or a share."""
    return reads(field, label) and not is_number(label)


def _opening(text: str) -> tuple[str, str]:
    """The field or the places that the text starts with, if any, and the rest of it."""
    ends = [found.end() for found in re.finditer(r"[^\s:=]+", text)][:_LONGEST_LABEL]
    for end in reversed(ends):
        label, rest = text[:end].rstrip(" ,-–—=→>)"), text[end:]
        if (
            (reads(field, label) or reads(places, label))
            and not re.search(r"%|\d \d", label)
            and not rest.lstrip().startswith("%")
        ):
            return label, re.sub(r"^(?:[\s:=,–—→>]|-(?!\d))+", "", rest)
    return "", text


def _sentences(lines: list[Line], headed: bool | None) -> list[Table]:
    """Lines like "8-14 players: 65%, 35%" or "1st 50%", and lists of places under the field that they are for."""
    parts = [(number, *_labelled(text)) for number, (whole,) in lines for text in _clauses(whole)]
    if not any(label for _, label, _ in parts):
        return []
    is_place = [is_ordinal(label) or bool(re.fullmatch(r"\d+\.?", label)) for _, label, _ in parts]
    is_field = [reads(field, label) and not placed for (_, label, _), placed in zip(parts, is_place, strict=True)]
    first = next(at for at, (_, label, _) in enumerate(parts) if label)
    if not (is_field[first] and any(is_ordinal(label) or label.rstrip(".") == "1" for _, label, _ in parts)):
        rows = [(number, (label, rest) if label else (rest,)) for number, label, rest in parts]
        return [guess(to_lines(rows), headed)]
    sections = []
    entries = ""
    for at, (number, label, rest) in enumerate(parts):
        if not is_field[at]:
            sections.append(Line(number, (entries, label, rest) if label else ("", rest, "")))
        elif (entries := label) and ("%" in rest or reads(payout_text.percentages, rest)) and rest:
            sections.append(Line(number, (entries, "", rest)))
    return [Table(("", "", ""), [Role.ENTRIES, Role.PLACE, Role.PERCENT], sections)]


def _clauses(text: str) -> list[str]:
    """A line may hold several fields, each with a whole pool, or several places: "1st 50%, 2nd 30%"."""
    by_place = is_ordinal(_labelled(text)[0])
    clauses, start = [], 0
    for gap in _CLAUSE_END.finditer(text):
        clause, (label, _) = text[start : gap.start()], _opening(text[gap.end() :])
        if by_place:
            is_next = is_ordinal(label) and "%" in clause
        else:
            is_next = _names_field(label) and is_whole_pool(_labelled(clause)[1])
        if is_next:
            clauses.append(clause)
            start = gap.end()
    return [*clauses, text[start:]]


def _under_values(lines: list[Line]) -> Iterator[list[Line]]:
    """Spaced rows under a row of places or of field sizes."""
    rows = [Line(number, tuple(_VALUE.findall(text.replace("|", " ")))) for number, (text,) in lines]
    for at, (number, cells) in enumerate(rows[:-1]):
        has_total = cells[-1].lower() == "total"
        named = [cell.rstrip(":") for cell in cells[: len(cells) - has_total]]
        lead = next(
            (at for at, cell in enumerate(named) if any(map(str.isdigit, cell)) or is_ordinal(cell)), len(named)
        )
        across = named[lead:]
        by_place = across[:2] == ["1", "2"] or all(map(is_ordinal, across))
        if (
            len(across) < 2
            or "%" in "".join(across)
            or not all(reads(places if by_place else field, c) for c in across)
        ):
            continue
        if not by_place and not lead and not is_ordinal(rows[at + 1].cells[0]):
            return
        body = [row for row in rows[at + 1 :] if any(map(str.isdigit, row.cells[0])) or is_ordinal(row.cells[0])]
        body = [Line(row.number, row.cells[: len(row.cells) - has_total]) for row in body if row.cells != cells]
        width = max((len(row.cells) for row in body), default=0) - len(across)
        keys = phrases(named[:lead], (Kind.PAYOUTS,), width) if width > 1 else ()
        keys = keys if len(keys) == width > 1 else ("Players" if by_place else "Place", *[""] * (width - 1))
        # Small fields pay few places, so the blanks of a short row are under them.
        blanks_first = not by_place and field(across[0])[0] < field(across[-1])[0]
        placed = {
            row.number: [*row.cells[: len(keys)], *[""] * blanks * blanks_first, *row.cells[len(keys) :]]
            for row in body
            for blanks in [len(keys) + len(across) - len(row.cells)]
        }
        kept = [line for line in lines[at + 1 :] if line.cells != lines[at].cells]
        yield to_lines([(number, (*keys, *across)), *((n, placed.get(n, whole)) for n, whole in kept)])
        return


def _part(text: str) -> Part:
    words, shares = _WORD.findall(text), text.count("%")
    if not any(map(str.isdigit, text)):
        is_headings = len(recognised(words, Kind.PAYOUTS)) > 1 and len(words) < 9
        return Part.HEADINGS if is_headings else Part.FILLER if "winner take" in text.lower() else Part.PROSE
    label, rest = _labelled(re.sub(r" ?[,;|] ?", ": ", text.lstrip("| "), count=1))
    bare = label and not _WORD.search(rest) and not re.search(CURRENCY, plain(rest)) and not is_blank(rest)
    if bare or (shares and len(words) <= 6 + 4 * shares) or (label and len(words) <= 12 and is_whole_pool(rest)):
        return Part.ROW
    return Part.FILLER if len(words) <= 6 or (label and len(words) <= 12) else Part.PROSE
