"""Reads the values of a POST, and refuses a bad one by name."""

import re
from collections.abc import Iterator
from datetime import date
from enum import Enum
from typing import TypeVar

from django.http import QueryDict

from rules_engine.errors import Refusal

E = TypeVar("E", bound=Enum)
MAX_ID = 2**31 - 1
# Digits, perhaps grouped in threes: 25000, 25,000, 25.000 or 25 000.
_WHOLE = re.compile(r"-?(\d{1,18}|\d{1,3}([,.\s']\d{3}){1,5})", re.ASCII)
_THOUSANDS = re.compile(r"(\d{1,9})(?:\.(\d{1,3}))? ?[kK]", re.ASCII)  # 80k or 1.5k


def whole_number(text: str, what: str, least: int = 0, most: int = MAX_ID) -> int:
    text = " ".join(text.split())
    if thousands := _THOUSANDS.fullmatch(text):
        text = thousands[1] + (thousands[2] or "").ljust(3, "0")
    number = int(re.sub(r"[^-\d]", "", text)) if _WHOLE.fullmatch(text) else None
    if number is None or not least <= number <= most:
        limits = f" from {least:,} to {most:,}" if most < MAX_ID or number is not None else ""
        raise Refusal(f"{what[0].upper()}{what[1:]} must be a whole number{limits}.")
    return number


class Posted:
    def __init__(self, data: QueryDict) -> None:
        self.data = data

    def text(self, name: str) -> str:
        return self.data.get(name, "").replace("\x00", "").strip()

    def texts(self, name: str) -> list[str]:
        return [text.replace("\x00", "").strip() for text in self.data.getlist(name)]

    def words(self, name: str, most: int) -> str:
        if len(text := self.text(name)) > most:
            raise Refusal(f"The {name} can have at most {most:,} characters.")
        return text

    def flag(self, name: str) -> bool:
        return self.text(name).lower() in ("1", "on", "true")

    def number(self, name: str, least: int = 0, most: int = MAX_ID, what: str = "") -> int:
        return whole_number(self.text(name), what or f"the {name.replace('_', ' ')}", least, most)

    def numbers(self, name: str) -> list[int]:
        return [whole_number(text, f"the {name}") for text in self.texts(name)]

    def day(self, name: str) -> date | None:
        try:
            day = date.fromisoformat(self.text(name)) if self.text(name) else None
        except ValueError:
            raise Refusal("Choose a day from the calendar, or type it like 2030-01-31.") from None
        if day and not 2000 <= day.year < 2200:
            raise Refusal("Check the year.")
        return day

    def choice(self, name: str, options: type[E]) -> E:
        try:
            return options(self.text(name))
        except ValueError:
            raise Refusal(f"The {name} must be one of: {', '.join(option.value for option in options)}.") from None

    def rows(self, *names: str) -> Iterator[tuple[str, ...]]:
        """The rows of a table whose columns repeat these names."""
        columns = [self.texts(name) for name in names]
        if len(set(map(len, columns))) > 1:
            raise Refusal("The form arrived incomplete. Reload the page and try again.")
        return zip(*columns, strict=True)
