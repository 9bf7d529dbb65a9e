"""What the cells of a list of people look like, whatever is written over them."""

import re
from collections.abc import Callable
from statistics import median_high

from tournaments.imports import numbers
from tournaments.imports.dates import date_in
from tournaments.imports.grid import Line
from tournaments.imports.numbers import is_number, reads
from tournaments.imports.people import ANSWER, EMAIL, PHONE, SEAT

WORDED = re.compile(rf"(?!(?:{SEAT})$)(?:[^@]*[^\W\d]{{2}}[^@]*|[^\W\d])", re.IGNORECASE)


def is_typed(cell: str) -> bool:
    return (
        is_number(cell.lstrip("-+"))
        or is_place(cell)
        or bool(EMAIL.fullmatch(cell) or PHONE.fullmatch(cell) or ANSWER.fullmatch(cell) or date_in(cell))
    )


def is_place(cell: str) -> bool:
    return reads(numbers.place, cell)


def mostly(cells: list[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def is_wide(lines: list[Line]) -> bool:
    return bool(lines) and median_high(len(line.filled) for line in lines) > 1
