"""Field sizes, places and percentages as payout tables write them. Each reader raises ValueError with the cause."""

import re
from decimal import Decimal

from rules_engine.prizes.payouts import MAX_PAID_PLACES
from tournaments.imports import numbers
from tournaments.imports.cells import is_blank
from tournaments.imports.grid import quoted
from tournaments.imports.numbers import plain

_MOST_ENTRIES = 100_000
_COUNT = r"\d+(?:[.,' ]\d{3}\b)*(?:\.0+)?"
_FIELD_WORD = re.compile(r"\b(?:players?|entr(?:ies|ants?|y)|runners|spieler|joueurs)\b|:$")
_ORDINAL = r"\d+(?:st|nd|rd|th)\b"
_SPELLED = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def field(text: str) -> tuple[int, int | None]:
    """The least and the most entries: 2-9, 15+, up to 9. A lone number is both."""
    words = _FIELD_WORD.sub("", plain(text)).strip()

    def count(digits: str) -> int:
        return numbers.whole(digits, "the number of entries", 0, _MOST_ENTRIES)

    if found := re.fullmatch(rf"(?:from )?({_COUNT}) ?(?:--?|to|bis|à|\.\.) ?({_COUNT})", words):
        least, most = count(found[1]), count(found[2])
        if least > most:
            raise ValueError(f"the entries {quoted(text)} run backwards")
        return least, most
    if found := re.fullmatch(
        rf"(?:>=|≥|from) ?({_COUNT})|({_COUNT}) *(?:\+|-|(?:or|and|&) (?:more|up|over|above))", words
    ):
        return count(found[1] or found[2]), None
    if found := re.fullmatch(rf"(?:>|over|above|more than) ?({_COUNT})", words):
        return count(found[1]) + 1, None
    if found := re.fullmatch(rf"(?:<=|≤|up to|to) ?({_COUNT})|({_COUNT}) *or (?:less|fewer)", words):
        return 0, count(found[1] or found[2])
    if found := re.fullmatch(rf"(?:<|under|below|less than|fewer than) ?({_COUNT})", words):
        return 0, count(found[1]) - 1
    if re.fullmatch(_COUNT, words):
        return count(words), count(words)
    if re.fullmatch(r"\d{4}-\d\d-\d\d|\d\d?[-. ]+[a-z]{3}|[a-z]{3}[- ]\d\d?|\d\d?[/.]\d\d?[/.]\d+", words):
        raise ValueError(f"the entries are {quoted(text)}: a spreadsheet made a date of them. Write them like 2 to 9")
    raise ValueError(f"the entries are {quoted(text)}, not like 2-9 or 15+" if text else "the entries are missing")


def places(text: str) -> range:
    """3rd, or 10th-12th for places that each win the same."""
    words = re.sub(r"\b(?:places?|prize|platz|pos|each)\b|[%():]", "", plain(text)).strip()
    if words in _SPELLED:
        words = str(_SPELLED.index(words) + 1)
    ends = [numbers.place(end) for end in re.split(r" ?(?:-|to|&) ?", words, maxsplit=1)]
    if not ends[0] <= ends[-1] <= MAX_PAID_PLACES:
        raise ValueError(f"the places {quoted(text)} must rise, to {MAX_PAID_PLACES:,} at most")
    return range(ends[0], ends[-1] + 1)


def is_ordinal(text: str) -> bool:
    return numbers.reads(places, text) and any(map(str.isalpha, text))


def percentages(text: str) -> list[Decimal]:
    """One share, or several in one cell: "65%, 35%", "50/30/20" or "52,5 % 47,5 %"."""
    if is_blank(text):
        return []
    if re.search(numbers.CURRENCY, plain(text)):
        raise ValueError(f"{quoted(text)} is an amount, and a payout table holds percentages")
    words = re.sub(rf"{_ORDINAL}(?: place)? ?[:=-]?|\beach\b", " ", plain(text)).replace("winner takes all", "100")
    words = words.strip(" ()")
    # Between digits a comma is a decimal mark, unless commas are all that separates a list: 50,30,20 or 65,35.
    listed = re.fullmatch(r"\d+(\.\d+)?(,\d+(\.\d+)?)+", words) and sum(map(Decimal, words.split(","))) == 100
    parts = words.split(",") if listed else re.split(r"(?<=[\d%]) ?-|(?<!\d),|,(?!\d)|[%;/|&\s]|\band\b", words)
    return [numbers.number(part, "a percentage", ".,") for part in parts if part]
