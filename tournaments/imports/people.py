"""The columns that name a person, in a player list or a league's records."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules_engine.errors import Refusal
from tournaments.core.names import clean_name, visible
from tournaments.imports.cells import is_total
from tournaments.imports.grid import Grid, Line, Role, left_out, quoted
from tournaments.imports.numbers import is_number

NAMES = (Role.NAME, Role.FIRST_NAME, Role.LAST_NAME, Role.NICKNAME)

SEAT = (
    r"(?:table|tbl|seat|tisch|sitz|mesa|asiento|siège|posto|tavolo)"
    r"(?:\.? ?#?\d{1,3}| (?:one|two|three|four|five|six|seven|eight|nine|ten))|t\d{1,3}[ -]?s\d{1,2}"
)
BULLET = re.compile(r"^(?:[-*–] |[•·▪◦] ?)")
MARKER = re.compile(
    rf"^(?:(?:(?:{SEAT})\b[-–—:.,)/ ]+)+|#?\d{{1,5}} ?[.):] ?(?!\d)|#?\d{{1,5}} [-–] |#\d{{1,5}} |{BULLET.pattern})"
    r"(?:\[[ x]\] )?",
    re.IGNORECASE,
)
EMAIL = re.compile(r"[^\s@<>(),;]{1,64}@[^\s@<>(),;]{1,200}\.[^\s@<>(),;]{2,30}")
PHONE = re.compile(r"\+?\(?\d[\d ().-]{5,20}\d")
ANSWER = re.compile(r"yes|no|maybe|true|false|ja|nein|oui|non|sí|[✓✔✅❌]|(?-i:(?:un)?paid|owes|late)", re.IGNORECASE)
_NOBODY = re.compile(r"\(?(?:(?:empty|vacant|open)(?: seat)?|tb[acd]|average|avg|média|durchschnitt)\)?", re.IGNORECASE)
_FAULT = re.compile(r"#[A-Z/0-]+[!?A]|#FORMULA\S+")


@dataclass(frozen=True)
class Person:
    name: str
    nickname: str
    email: str


def people(grid: Grid, warnings: list[str]) -> Iterator[tuple[Line, Person]]:
    """Each line that names somebody. The others add to `warnings`."""
    grid.require("the names", *NAMES)
    for line in grid.lines:
        whole, first, last, nickname = (grid.cell(line, role) for role in NAMES)
        typed = visible(MARKER.sub("", whole or f"{first} {last}".strip() or nickname)).rstrip(",;")
        is_label = typed.endswith(":") and len(line.filled) == 1
        if not typed or is_label or is_total(line) or _NOBODY.fullmatch(typed):
            warnings.append(left_out(line))
            continue
        if is_number(typed) or not any(map(str.isalpha, typed)) or any(map(_FAULT.fullmatch, typed.split())):
            raise Refusal(f"Row {line.number}: {quoted(typed)} is not a name.")
        try:
            name = clean_name(typed)
        except Refusal as refusal:
            raise Refusal(f"Row {line.number}: {refusal.message}") from refusal
        email = grid.cell(line, Role.EMAIL).removeprefix("mailto:")
        if email and not EMAIL.fullmatch(email):
            warnings.append(f"Row {line.number}: {quoted(email)} is not an email address, and was left out.")
            email = ""
        yield line, Person(name, nickname, email)
