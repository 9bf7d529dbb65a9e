"""Numbers as people and spreadsheets write them. Each reader raises ValueError with the cause."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import lru_cache

from rules_engine.structure.blinds import MAX_CHIPS, MAX_MINUTES
from tournaments.imports.grid import quoted

CURRENCY = r"(?:(?:t|r|us|c|a)?\$|[€£¥₹₽₩])"
MINUTE_WORD = r"(?:min(?:u[ut][a-z]{0,4}|s)?\b\.?|мин\w*\.?|分钟?|분|perc\b|mn\b|m\b|['′’])"
HOUR_WORD = r"(?:hours?|hrs?|h|std)(?![a-z])"

_NUMBER = re.compile(
    rf"(?:{CURRENCY}|t)? ?(?P<digits>[.,]?\d[\d.,'’ ]{{0,30}}?)(?P<power>e[+-]?\d{{1,2}})? ?(?P<times>[km])?"
    rf" ?(?:{CURRENCY}|chips|pts|points)?"
)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[.,'’ ])(?:\d{2,3}(?P=mark))*\d{3}")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_TIMES = {None: 1, "k": 1_000, "m": 1_000_000}
_CLOCK = re.compile(rf"(\d{{1,3}}):([0-5]\d)(?::([0-5]\d))? ?(am|{HOUR_WORD}|{MINUTE_WORD})?")
_SPAN = re.compile(rf"(?:(\d+(?:[.,]\d+)?)[ -]*{HOUR_WORD})? ?(?:(\d[\d.,e+]*)[ -]*{MINUTE_WORD}?)?")
_SPELLED = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NAMED_PLACES = {word: at for at, word in enumerate(_SPELLED, 1)} | {"winner": 1, "champion": 1, "runnerup": 2}

NAMED_PLACE = rf"(?:{'|'.join(_SPELLED)}|winner|champion|runner[ -]?up)"
ORDINAL_END = r"(?:st|nd|rd|th|er|[eè]me|ste|de|e|o|[º°])"
PLACE_WORD = r"(?:place|prize|platz|plaats|lugar|puesto)"
_PLACE = re.compile(
    rf"(?:t-?|=|#|{PLACE_WORD} )? ?(\d{{1,6}})(?:\.0+)? ?(?:\.?o|{ORDINAL_END}|[.):=])?(?: {PLACE_WORD})?"
)


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Lower case, with one kind of digit, space and dash."""
    return re.sub("[–—−‐‒―]", "-", unicodedata.normalize("NFKC", text)).lower().strip()


def number(text: str, what: str, decimal_mark: str = "") -> Decimal:
    """1,234 and 1.234 are over a thousand, unless their mark is one of `decimal_mark`."""
    if found := _NUMBER.fullmatch(plain(text)):
        digits = found["digits"].strip()
        scaled = found["times"] or found["power"]
        decimal = _EITHER_WAY.fullmatch(digits) and (scaled or digits[-4] in decimal_mark)
        parts = re.fullmatch(r"(.*)([.,])(\d+)", digits) if decimal or not _GROUPED.fullmatch(digits) else None
        units, mark, fraction = parts.groups() if parts else (digits, "", "0")
        grouped = _GROUPED.fullmatch(units)
        if not units or units.isdecimal() or (grouped and grouped["mark"] != mark):
            units = re.sub(r"\D", "", units)
            return Decimal(f"{units}.{fraction}{found['power'] or ''}") * _TIMES[found["times"]]
    raise ValueError(f"{what} is {quoted(text)}, which is not a number" if text else f"{what} is missing")


def whole(text: str, what: str, least: int = 0, most: int = MAX_CHIPS) -> int:
    value = number(text, what)
    if value != int(value) or not least <= value <= most:
        raise ValueError(f"{what} is {quoted(text)}, but must be a whole number from {least} to {most:,}")
    return int(value)


def minutes(text: str) -> int:
    """A length. 0:20, 20:00, 00:20:00 and 20 mins are all twenty minutes."""
    written = plain(text)
    if clock := _CLOCK.fullmatch(written):
        first, second, third, unit = int(clock[1]), int(clock[2]), int(clock[3] or 0), clock[4] or ""
        first %= 12 if unit == "am" else 1_000
        # No level lasts three hours: that is minutes and seconds, which Excel may have saved as 20:00:00.
        by_minute = first >= 3 or (unit.startswith("m") and first > 0)
        length = first + Decimal(second) / 60 if by_minute else first * 60 + second + Decimal(third) / 60
    elif (span := _SPAN.fullmatch(written)) and any(span.groups()):
        length = number(span[1] or "0", "the length", ".,") * 60 + number(span[2] or "0", "the length", ".,")
        if length < Decimal("0.1"):  # a time that lost its format is a fraction of a day
            length = round(length * 24 * 60, 1)
    else:
        raise ValueError(f"the length is {quoted(text)}, which is not a number of minutes")
    if length != int(length) or not 1 <= length <= MAX_MINUTES:
        raise ValueError(f"the length is {quoted(text)}, but must be whole minutes from 1 to {MAX_MINUTES}")
    return int(length)


def place(text: str) -> int:
    """3, 3rd, or T3 for a tie."""
    if named := re.fullmatch(rf"(?:the )?({NAMED_PLACE})(?: {PLACE_WORD})?", plain(text)):
        return _NAMED_PLACES[re.sub("[ -]", "", named[1])]
    found = _PLACE.fullmatch(plain(text))
    if not found or not int(found[1]):
        raise ValueError(f"the place is {quoted(text)}, which is not like 3 or 3rd" if text else "the place is missing")
    return int(found[1])


def reads(reader: Callable[..., object], *arguments: str) -> bool:
    try:
        reader(*arguments)
    except ValueError:
        return False
    return True


def is_number(text: str) -> bool:
    return reads(number, text, "")


def decimal_mark(column: Iterable[str], usual: str) -> tuple[str, list[str]]:
    """A column's decimal mark, from the cells that can be read only one way; and a warning if it is a guess."""
    doubtful = ""
    for cell in column:
        digits = re.sub(r"[^\d.,]", "", cell)
        if _EITHER_WAY.fullmatch(digits):
            doubtful = digits
        elif marks := re.findall(r"[.,]", digits):
            return {".": ",", ",": "."}[marks[-1]] if _GROUPED.fullmatch(digits) else marks[-1], []
    if not doubtful:
        return usual, []
    meant = f"{number(doubtful, '', usual).normalize():f}"
    return usual, [f"Numbers like {doubtful} were read as {meant}. If that is wrong, save the file as xlsx."]
