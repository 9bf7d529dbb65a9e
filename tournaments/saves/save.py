"""A file as a save."""

import re
from functools import cached_property
from typing import Any, TypeVar

import chardet
from pydantic import ValidationError

from rules_engine.errors import Refusal
from tournaments.imports.limits import MAX_BYTES
from tournaments.saves import parts, syntax

P = TypeVar("P", bound=parts.Part)
_OPENING = re.compile(r"""\s*\{\s*["']?[VT]["']?\s*:""")
MAX_FORMULA = 10_000
_PADDING = "\x00\x1a \t\r\n"  # which copying can leave at the end of a file
_HEAD = 400  # bytes
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")


class Save:
    """Each part is checked when it is first asked for, so a fault in the chips does not cost a night its results."""

    def __init__(self, tournament: dict[str, Any]) -> None:
        self._tournament = tournament

    @cached_property
    def about(self) -> parts.About:
        return _checked(parts.About, self._tournament, "title and times")

    @cached_property
    def players(self) -> parts.Players:
        return self._part(parts.Players, "players")

    @cached_property
    def prizes(self) -> parts.Prizes:
        return self._part(parts.Prizes, "prizes")

    @cached_property
    def levels(self) -> list[parts.Level]:
        return self._part(parts.Levels, "levels").levels

    @cached_property
    def financials(self) -> parts.Financials:
        return self._part(parts.Financials, "prices")

    @cached_property
    def scoring(self) -> parts.Scoring:
        return _checked(parts.Scoring, self._tournament.get("Financials", {}), "points and bounties")

    @cached_property
    def chips(self) -> list[parts.Chip]:
        return self._part(parts.Chips, "chips").chips

    @property
    def formula(self) -> str:
        """For points, in that program's own language."""
        return self.scoring.points_for_playing.text.strip()[:MAX_FORMULA]

    def _part(self, part: type[P], what: str) -> P:
        return _checked(part, self._tournament.get(part.__name__, {}), what)


def is_save(data: bytes) -> bool:
    """By how it starts, whatever the file is called."""
    return bool(_OPENING.match(_text(data[:_HEAD])))


def read(data: bytes) -> Save:
    if len(data) > MAX_BYTES:
        raise Refusal(f"The save is too large: a file can be at most {MAX_BYTES // 1_000_000} MB.")
    if not data.strip():
        raise Refusal("The file is empty.")
    if not is_save(data):
        raise Refusal("The file is not a save of The Tournament Director 3, or its start is damaged.")
    if not (text := _text(data)):
        raise Refusal("The save is damaged: part of it is not text. Copy it again.")
    tournament = syntax.parse(text.rstrip(_PADDING)).get("T")
    if not isinstance(tournament, dict):
        raise Refusal("The file holds no tournament. It may be a layout, or another of that program's files.")
    return Save(tournament)


def _text(data: bytes) -> str:
    """Blank if it is not text. A save has too few accents to tell one code page from another."""
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES, compat_names=False)
    return data.decode(found["encoding"], "replace") if found["encoding"] else ""


def _checked(part: type[P], values: object, what: str) -> P:
    try:
        return part.model_validate(values)
    except ValidationError as error:
        names = [step for step in error.errors()[0]["loc"] if str(step).isalpha()]
        which = f"a value of {str(names[-1])[:40]} makes no sense" if names else "they make no sense"
        raise Refusal(f"The save is damaged in its {what}: {which}.") from None
