"""Field sizes, places and percentages as payout tables write them. Each reader raises ValueError with the cause."""

import re
from decimal import Decimal
from itertools import pairwise

from rules_engine.prizes.payouts import MAX_PAID_PLACES
from tournaments.imports import numbers
from tournaments.imports.cells import is_blank
from tournaments.imports.grid import quoted
from tournaments.imports.numbers import plain

_MOST_ENTRIES = 100_000
_NEAR_MISS = 10  # percent; shares that miss 100 by no more are still meant as shares
_COUNT = r"\d+(?:[.,' ]\d{3}\b)*(?:\.0+)?"
_FIELD_WORD = re.compile(
    r"^(?:(?:for|with|if|when|there|are|we|have|bei|ab(?= \d+ ?-)|de|con|avec) )+|:$"
    r"|\b(?:players?|entr(?:ies|ants?|y)|runners"
    r"|people|patrons|participant[es]*|spielern?|teilnehmern?|joueurs|j[ou]gadores|giocatori|spelers)\b:?"
)
_ORDINAL = r"\d+(?:st|nd|rd|th)\b"
_SHARE = re.compile(r"(?<![\d.])(\d+(?:[.,]\d+)?) ?(?:%|per ?cent\b)")
_PLACES = rf"\d+(?:st|nd|rd|th)? ?(?:-|to|&|and|through|~) ?{_ORDINAL}|{_ORDINAL}|\b{numbers.NAMED_PLACE}\b"
_PLACES_AFTER = re.compile(rf" (?:each )?(?:goes )?(?:to|for) (?:the )?({_PLACES})")
_RUN = re.compile(r"(?<![\d.,/-])\d{1,3}(?:\.\d+)?(?: ?[-/,] ?\d{1,2}(?:\.\d+)?(?!\d))+")


def field(text: str) -> tuple[int, int | None]:
    """The least and the most entries: 2-9, 15+, up to 9. A lone number is both."""
    words = " ".join(_FIELD_WORD.sub("", plain(text)).split())

    def count(digits: str) -> int:
        return numbers.whole(digits, "the number of entries", 0, _MOST_ENTRIES)

    if found := re.fullmatch(
        rf"(?:from |between )?({_COUNT}) ?(?:--?|[~〜àa]|to|thru|through|and|or|bis|tot|\.\.\.?) ?({_COUNT})", words
    ):
        least, most = count(found[1]), count(found[2])
        if least > most:
            raise ValueError(f"the entries {quoted(text)} run backwards")
        return least, most
    if found := re.fullmatch(
        rf"(?:>=|≥|from|ab|at least) ?({_COUNT})|({_COUNT}) *(?:[-+~〜]|(?:or|and|&) (?:more|up|over|above))", words
    ):
        return count(found[1] or found[2]), None
    if found := re.fullmatch(rf"(?:>|over|above|more than) ?({_COUNT})", words):
        return count(found[1]) + 1, None
    if found := re.fullmatch(rf"(?:<=|≤|up to|to|bis) ?({_COUNT})|({_COUNT}) *(?:or|and) (?:less|fewer|under)", words):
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
    ends = [numbers.place(end) for end in re.split(r" ?(?:--?(?!up)|~|to|through|and|&) ?", words, maxsplit=1)]
    if not ends[0] <= ends[-1] <= MAX_PAID_PLACES:
        raise ValueError(f"the places {quoted(text)} must rise, to {MAX_PAID_PLACES:,} at most")
    return range(ends[0], ends[-1] + 1)


def is_ordinal(text: str) -> bool:
    return numbers.reads(places, text) and any(map(str.isalpha, re.sub(r" (?:to|through|and) ", "", text)))


def percentages(text: str) -> list[Decimal]:
    """One share, or several in one cell: "65%, 35%", "50/30/20" or "52,5 % 47,5 %"."""
    if is_blank(text):
        return []
    if re.search(r"%|per ?cent", plain(text)) and re.search(rf"[a-z]|\d \d|{numbers.CURRENCY}", plain(text)):
        return _marked(plain(text))
    if re.search(numbers.CURRENCY, plain(text)):
        raise ValueError(f"{quoted(text)} is an amount, and a payout table holds percentages")
    words = re.sub(rf"{_ORDINAL}(?: place)? ?[:=-]?|\beach\b", " ", plain(text))
    words = re.sub(r"\D*winner[ -]takes?[ -](?:it )?all\D*", "100", words).strip(" ().")
    # Between digits a comma is a decimal mark, unless commas are all that separates a list: 50,30,20 or 65,35.
    listed = re.fullmatch(r"\d+(\.\d+)?(,\d+(\.\d+)?)+", words) and sum(map(Decimal, words.split(","))) == 100
    if re.search("[a-z]", words) and (run := _run_among(words)):
        return run
    parts = words.split(",") if listed else re.split(r"(?<=[\d%]) ?-|(?<!\d),|,(?!\d)|[%;/|&+\s]|\band\b", words)
    return [numbers.number(part, "a percentage", ".,") for part in parts if part]


def is_whole_pool(text: str) -> bool:
    return numbers.reads(percentages, text) and abs(sum(percentages(text), Decimal(0)) - 100) < 1


def _run_among(words: str) -> list[Decimal]:
    """Among words and with no percent sign, the falling numbers that share out the pool: "top 2 paid (65/35)"."""
    for run in _RUN.findall(words):
        shares = list(map(Decimal, re.findall(r"[\d.]+", run)))
        if shares == sorted(shares, reverse=True) and abs(sum(shares, Decimal(0)) - 100) <= _NEAR_MISS:
            return shares
    return []


def _marked(words: str) -> list[Decimal]:
    """Among words and amounts, only the numbers with a percent sign: "1st $550 or 55%, 15% each to 2nd-4th"."""
    shares: list[tuple[range, Decimal]] = []
    start = 0
    for found in _SHARE.finditer(words):
        after = _PLACES_AFTER.match(words, found.end())
        named = [after[1]] if after else re.findall(_PLACES, words[start : found.start()])
        paid = places(named[-1]) if named and numbers.reads(places, named[-1]) else range(0)
        shares.append((paid, numbers.number(found[1], "a percentage", ".,")))
        start = (after or found).end()
    if all(paid for paid, _ in shares):
        by_place = sorted(shares, key=lambda share: share[0].start)
        follow = all(before.stop == paid.start for (before, _), (paid, _) in pairwise(by_place))
        shares = by_place if follow else shares
    in_order: list[Decimal] = []
    for paid, share in shares:
        in_order += [share] * (len(paid) if paid and paid[0] == len(in_order) + 1 else 1)
    return in_order
