"""A list of people whose columns only spaces and punctuation set apart: "2. Ada Quill, 41,000"."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tournaments.imports.amounts import has_currency
from tournaments.imports.cells import is_blank, is_total, to_lines
from tournaments.imports.dates import date_in
from tournaments.imports.gaps import spread
from tournaments.imports.grid import Kind, Line, Role
from tournaments.imports.headings import SEARCHED, is_known, phrases, recognised
from tournaments.imports.numbers import CURRENCY, NAMED_PLACE, ORDINAL_END, PLACE_WORD
from tournaments.imports.people import BULLET, EMAIL, NAMES, PHONE, SEAT

_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}"
_MEDALS = {"🥇": "1st ", "🥈": "2nd ", "🥉": "3rd "}
_NUMBERED = rf"(?:t-?|=|#|{PLACE_WORD} )?\d{{1,5}}(?:(?:[.,]\d+)+|\.[º°]|{ORDINAL_END})?(?:\.? {PLACE_WORD}\b)?"
_SPELLED = rf"{NAMED_PLACE}(?: place|(?= ?[-–:]))"
_LEAD = re.compile(
    rf"(?:(?P<seat>{SEAT})|\(?(?P<value>{_DATE}|{_NUMBERED}|{_SPELLED})(?:[-–]\d{{1,3}}|[-–/]\d{{1,3}}{ORDINAL_END})?)"
    r"(?:(?P<mark> ?[.):=]+ ?(?:[-–—] )?| ?[-–—] |, )| )(?!(?:players|entries|entrants|runners)\b)(?=.*[^\W\d])",
    re.IGNORECASE,
)
_UNIT = r"(?:pts?|points?|chips|kos?|knockouts?|bount(?:y|ies)|wins?|games?|nights?|bbs?|eur|usd|gbp|kr)\b\.?"
_VALUE = (
    rf"{_DATE}|[-+]?(?:{CURRENCY} ?)?\d+(?:[.,'’]\d+| 0\d\d\b)*(?:k\b|m\b|st|nd|rd|th)?(?: ?[%€]|[$£])?(?: ?{_UNIT})?"
)
_NAME_ENDS = re.compile(rf"(?:[,:;]? (?:(?:won|wins|with|has) )?[(\[]?(?:{_VALUE})(?![^\s,;)\]])| [-–—](?!\S))", re.I)
_AFTER_NAME = re.compile(rf"(?:{_VALUE})(?![^\s,;)\]])|(?<!\S)[-–—](?!\S)|[^\s\d,;:()\[\]$€£]+(?: [^\W\d]+)*", re.I)
_KINDS = (Kind.RESULTS, Kind.STANDINGS, Kind.PLAYERS)


class _Row(NamedTuple):
    number: int
    before: list[str]
    name: str
    after: list[str]
    contact: tuple[str, str]  # an email address and a phone number


def has_loose_commas(lines: list[Line]) -> bool:
    """Whether the commas of these whole lines are those of thousands and of prose, and not a file's separator."""
    texts = [text for _, (text,) in lines[:SEARCHED] if any(map(str.isdigit, text)) or "," in text]
    if any(re.search(r"[^\d\s],(?! )|,[^\d\s]", text) for text in texts):
        return False
    if any("," not in text and _values_named(text) for _, (text,) in lines[:3]):
        return True
    rows = [_row(0, text, numbered=True, valued=True) for text in texts]
    whole = sum(
        bool(row.after or row.before) and not re.search(r",(?! (?:[JS]r|II)|[^()]{0,40}\))", row.name) for row in rows
    )
    return 2 * whole > len(rows)


def in_columns(lines: list[Line], kind: Kind) -> tuple[list[Line], list[str]]:
    """The lines as cells, and any doubts. A number is part of a name unless most of the names have one there."""
    sample = [_row(number, text, numbered=True, valued=True) for number, (text,) in lines[-SEARCHED:]]
    numbered = 2 * sum(bool(row.before) for row in sample) >= len(sample)
    names = [row.name for row in sample if row.after]
    alike = kind is Kind.PLAYERS and 2 * len(set(names)) <= len(names)  # Guest 1, Guest 2
    valued = 2 * len(names) >= len(sample) + (kind is Kind.PLAYERS and not numbered) and not alike
    valued = valued or (kind is not Kind.PLAYERS and bool(names))
    rows = [_row(number, text, numbered=numbered, valued=valued) for number, (text,) in lines]
    if 5 * sum(is_blank(row.after[0]) for row in rows if row.after) > 4 * sum(bool(row.after) for row in rows):
        rows = [row._replace(after=row.after[1:]) if is_blank("".join(row.after[:1])) else row for row in rows]

    starts = [at for at, row in enumerate(rows) if (row.before if numbered else row.after or not valued)][:2]
    if not starts:
        return lines, []
    is_headed = [_is_headings(lines[at].cells[0]) for at in starts] == [True, False]
    first = starts[is_headed]
    top = lines[first - 1] if first else None
    if named := _values_named(top.cells[0]) if top else 0:
        is_rare = 2 * sum(len(row.after) > named for row in rows) < len(rows) - first
        rows = [_with_values(row, named, is_rare) for row in rows]

    def is_listed(row: _Row) -> bool:
        """Of players who tie, often only the first has a number."""
        is_tied = kind is Kind.STANDINGS and len(row.after) == len(rows[first].after) > 0 and row.name.count(" ") < 4
        is_like = (row.before or is_tied) if numbered else row.after or not valued
        return bool(is_like) and row.number >= rows[first].number

    listed = [row for row in rows if is_listed(row)]
    before = max(len(row.before) for row in listed)
    fullest = max((row.after for row in listed), key=len)
    has_contact = any(any(row.contact) for row in rows)
    headings = _headings(top.cells[0], before, len(fullest)) if top and (before or fullest) else ()
    if has_contact and not (before or fullest) and len(recognised(lines[0].cells[0].split(), Kind.PLAYERS)) > 1:
        top, headings = lines[0], ("Name", "Email", "Phone")
    total_is_last = recognised(headings, Kind.STANDINGS).get(Role.POINTS) == len(headings) - 1
    cut = []
    for row, line in zip(rows, lines, strict=True):
        if headings and top and line.cells == top.cells:
            cut.append((line.number, headings))
        elif is_listed(row) and not is_total(line):
            lead = [""] * (before - len(row.before)) + row.before
            cut.append((row.number, (*lead, row.name, *_beside(row.after, fullest, total_is_last), *row.contact)))
        elif kind is Kind.PLAYERS and row.number > listed[0].number and _may_be_name(line.cells[0], row, numbered):
            cut.append((row.number, (*[""] * before, row.name, *[""] * len(fullest), *row.contact)))
        else:
            cut.append((line.number, line.cells))
    return to_lines(cut), _doubts(listed, headings, len(fullest), kind)


def _is_headings(text: str) -> bool:
    """Though it has numbers, as "Name Week 1 Week 2 Total" does."""
    named = recognised(words := text.split(), Kind.STANDINGS)
    return Role.NAME in named and len(named) > 1 and is_known(words[0], _KINDS)


def _may_be_name(text: str, row: _Row, numbered: bool) -> bool:
    """Of a line that is unlike the others. Under a numbered list, "Average stack: 24,500" is a remark."""
    is_remark = numbered and (re.search(r"[:!]|\d/\d", text) or re.fullmatch(SEAT, text, re.IGNORECASE))
    return len(row.name.split()) < 4 and not is_remark


def _values_named(text: str) -> int:
    """How many headings follow that of the names, if this line is headings that are all known."""
    words = text.split()
    cuts = (phrases(words, _KINDS, most) for most in range(min(len(words), 8), 1, -1))
    known = next((cut for cut in cuts if all(is_known(heading, _KINDS) for heading in cut)), ())
    name = recognised(known, Kind.PLAYERS).get(Role.NAME)
    return 0 if name is None else len(known) - name - 1


def _with_values(row: _Row, count: int, is_rare: bool) -> _Row:
    """A row with one number too many has a space in its thousands, or, if few rows do, a number in its name."""
    if len(row.after) != count + 1:
        return row
    for at, (high, low) in enumerate(pairwise(row.after)):
        if re.fullmatch(r"\d{1,3}", high) and re.fullmatch(r"\d{3}(?:,\d\d?)?", low):
            return row._replace(after=[*row.after[:at], high + low, *row.after[at + 2 :]])
    is_in_name = is_rare and row.after[0].isdigit()
    return row._replace(name=f"{row.name} {row.after[0]}", after=row.after[1:]) if is_in_name else row


def _doubts(rows: list[_Row], headings: Sequence[str], width: int, kind: Kind) -> list[str]:
    doubts = []
    if kind is not Kind.PLAYERS and (short := [row.number for row in rows if 0 < len(row.after) < width]):
        doubts.append(f"Row {short[0]} has fewer values than others, so their columns are a guess.")
    named = recognised(headings, Kind.PLAYERS).keys() & NAMES
    if not named and recognised(" ".join(headings).split(), Kind.PLAYERS).keys() & {Role.NAME}:
        doubts.append("Only spaces separate the columns, so the names may include the column beside them.")
    return doubts


def _headings(text: str, before: int, after: int) -> tuple[str, ...]:
    """For rows with so many cells before and after the name."""
    words, width = text.split(), before + 1 + after
    named = phrases(words, _KINDS, width)
    if text.endswith(":") or date_in(text) or not (len(words) == width or recognised(named, Kind.STANDINGS)):
        return ()
    is_title = len(named) < 2 or (width == 2 and not recognised(named, Kind.PLAYERS))
    unnamed = min(before - recognised(named, Kind.PLAYERS).get(Role.NAME, 0), width - len(named))
    return () if is_title else ("",) * unnamed + named


def _beside(cells: list[str], fullest: list[str], total_is_last: bool) -> list[str]:
    def cost(at: int, column: int) -> float:
        is_total_cell = total_is_last and at == len(cells) - 1 and column == len(fullest) - 1
        return 2 * (_sort(cells[at]) != _sort(fullest[column])) - is_total_cell

    return spread(cells, len(fullest), cost)


def _sort(cell: str) -> tuple[bool, bool]:
    return has_currency(cell), any(map(str.isalpha, cell))


def _row(number: int, text: str, *, numbered: bool, valued: bool) -> _Row:
    rest, contact = _without_contact(BULLET.sub("", text))
    if rest[:1] in _MEDALS:
        rest = re.sub(r"^(\d\w\w )\s*(?:\d\w* )?", r"\1", _MEDALS[rest[0]] + rest[1:])
    if (day := date_in(rest)) and any(map(str.isalpha, day)) and not _LEAD.match(rest.replace(day, "day")):
        return _Row(number, [], rest, [], contact)  # a title
    before: list[str] = []
    while len(before) < 4 and (lead := _LEAD.match(rest)) and (numbered or lead["seat"] or lead["mark"]):
        before.append(lead["seat"] or lead["value"])
        rest = rest[lead.end() :].lstrip()
    end = _NAME_ENDS.search(rest)
    # Set off by punctuation, a long number or an amount of money is never part of a name.
    if not end or not (
        valued or re.match(rf"(?:[,:]? [-–—(]|[,:]) ?(?:{CURRENCY}|\d[\d.,]{{3}})", rest[end.start() :])
    ):
        return _Row(number, before, rest, [], contact)
    after = re.sub(r"^ (?:won|wins|with|has) ", "", rest[end.start() :])
    return _Row(
        number,
        before,
        rest[: end.start()].rstrip(" .…_") if ".." in rest else rest[: end.start()],
        _AFTER_NAME.findall(after),
        contact,
    )


def _without_contact(text: str) -> tuple[str, tuple[str, str]]:
    email = EMAIL.search(text) if "@" in text else None
    rest = text.replace(email[0], "") if email else text
    letter = re.search(r"[^\W\d]", rest)
    phone = PHONE.search(rest, letter.end()) if letter else None
    if phone and not _is_phone(phone[0]):
        phone = None
    if email or phone:
        rest = " ".join(re.sub(r"<>|\(\)", "", rest.replace(phone[0], "") if phone else rest).split()).strip(" ,;:-–")
    return rest, (email[0] if email else "", phone[0] if phone else "")


def _is_phone(text: str) -> bool:
    """And not a row of scores, or a date."""
    shaped = re.match(r"[+(]|0\d|\d{7}|\d{3}[-.]\d{3}|\d{3} \d{3} \d{4}$", text)
    return bool(shaped) and sum(map(str.isdigit, text)) >= 7 and not re.fullmatch(_DATE, text)
