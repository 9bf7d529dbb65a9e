"""The columns that name a person, in a player list or a league's records."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median_high

from rules_engine.errors import Refusal
from tournaments.core.names import clean_name, visible
from tournaments.imports.cells import is_total
from tournaments.imports.grid import Grid, Kind, Line, Role, left_out, quoted
from tournaments.imports.headings import SEARCHED, Table, under_headings
from tournaments.imports.numbers import is_number

NAMES = (Role.NAME, Role.FIRST_NAME, Role.LAST_NAME, Role.NICKNAME)

_MARKER = re.compile(r"^(?:#?\d{1,5} ?[.):] ?(?!\d)|#?\d{1,5} - |#\d{1,5} |[-*–] |[•·▪◦] ?)(?:\[[ x]\] )?")
_EMAIL = re.compile(r"[^\s@<>(),;]{1,64}@[^\s@<>(),;]{1,200}\.[^\s@<>(),;]{2,30}")
_PHONE = re.compile(r"\+?\(?\d[\d ().-]{5,20}\d")
_TITLE = re.compile(r":$|^#+ |\b(players|list|league|tournament|poker|roster|sign.?ups?|standings|results)\b", re.I)
_FAULT = re.compile(r"#[A-Z/0-]+[!?A]|#FORMULA\S+")


@dataclass(frozen=True)
class Person:
    name: str
    nickname: str
    email: str


def from_prose(lines: list[Line], separated: bool) -> list[Line] | None:
    """A pasted list: one name a line, perhaps numbered and followed by an email address or a phone number."""
    if separated:
        return None
    counted = all(re.match(r"\d{1,5} \D", line.cells[0]) for line in lines[-3:])
    return [Line(number, _parts(re.sub(r"^(\d+) ", r"\1. ", text) if counted else text)) for number, (text,) in lines]


def guess(lines: list[Line], kind: Kind) -> Table:
    table = under_headings(lines, kind)
    roles = table.roles
    if Role.NAME in roles and (Role.FIRST_NAME in roles) != (Role.LAST_NAME in roles):
        # "Name" beside "Surname", or "Nom" beside "Prénom", is the other half.
        roles[roles.index(Role.NAME)] = Role.LAST_NAME if Role.FIRST_NAME in roles else Role.FIRST_NAME
    body = table.lines if table.headed else _without_titles(table.lines)
    if len(body) == 1 and not table.headed and _is_list(body[0].filled):
        return Table(("",), [Role.NAME], [Line(body[0].number, (name,)) for name in body[0].filled])
    free = {at: [line.cells[at] for line in body[:SEARCHED] if line.cells[at]] for at in range(len(roles))}
    free = {at: cells for at, cells in free.items() if cells and roles[at] is Role.IGNORE}

    def holding(pattern: re.Pattern[str]) -> list[int]:
        return [at for at, cells in free.items() if 2 * sum(bool(pattern.fullmatch(c)) for c in cells) > len(cells)]

    if Role.EMAIL not in roles and (emails := holding(_EMAIL)):
        roles[emails[0]] = Role.EMAIL
    if kind is Kind.PLAYERS and not table.headed and (phones := holding(_PHONE)):
        roles[phones[0]] = Role.PHONE
    if not set(NAMES) & set(roles) and (worded := holding(re.compile(r"[^@]*[^\W\d]{2}[^@]*|[^\W\d]"))):
        first, halves = worded[0], worded[0] + 1 in worded
        if halves and 2 * sum(" " in cell for cell in free[first]) < len(free[first]) and not table.headed:
            roles[first : first + 2] = [Role.FIRST_NAME, Role.LAST_NAME]
        else:
            roles[first] = Role.NAME
    return Table(table.headings, roles, body)


def people(grid: Grid, warnings: list[str]) -> Iterator[tuple[Line, Person]]:
    """Each line that names somebody. The others add to `warnings`."""
    grid.require("the names", *NAMES)
    for line in grid.lines:
        whole, first, last, nickname = (grid.cell(line, role) for role in NAMES)
        typed = visible(_MARKER.sub("", whole or f"{first} {last}".strip() or nickname))
        if not typed or is_total(line):
            warnings.append(left_out(line))
            continue
        if is_number(typed) or not any(map(str.isalpha, typed)) or any(map(_FAULT.fullmatch, typed.split())):
            raise Refusal(f"Row {line.number}: {quoted(typed)} is not a name.")
        try:
            name = clean_name(typed)
        except Refusal as refusal:
            raise Refusal(f"Row {line.number}: {refusal.message}") from refusal
        email = grid.cell(line, Role.EMAIL).removeprefix("mailto:")
        if email and not _EMAIL.fullmatch(email):
            warnings.append(f"Row {line.number}: {quoted(email)} is not an email address, and was left out.")
            email = ""
        yield line, Person(name, nickname, email)


def _parts(text: str) -> tuple[str, str, str]:
    email = _EMAIL.search(text) if "@" in text else None
    rest = text.replace(email[0], "") if email else text
    marker = _MARKER.match(rest)
    phone = _PHONE.search(rest, marker.end() if marker else 0)
    if phone and (sum(map(str.isdigit, phone[0])) < 7 or not any(map(str.isalpha, rest))):
        phone = None
    if email or phone:
        rest = re.sub(r"<>|\(\)", "", rest.replace(phone[0], "") if phone else rest).rstrip(" ,;:-–")
    return rest, email[0] if email else "", phone[0] if phone else ""


def _without_titles(lines: list[Line]) -> list[Line]:
    wide = median_high(len(line.filled) for line in lines) > 1
    numbered = 2 * sum(bool(_MARKER.match(line.cells[0])) for line in lines) > len(lines)
    for at, line in enumerate(lines[:-1]):
        apart = lines[at + 1].number > line.number + 1
        unlike = (wide and apart) or (numbered and not _MARKER.match(line.cells[0]))
        if len(line.filled) > 1 or not (unlike or _TITLE.search(line.filled[0])):
            return lines[at:]
    return lines[-1:]


def _is_list(cells: list[str]) -> bool:
    """Names on one line: "Ada, Li, Sam"."""
    names = not any("@" in cell or any(map(str.isdigit, cell)) for cell in cells)
    return names and (len(cells) > 2 or all(" " in cell for cell in cells))
