"""Levels and breaks written as words: "3) 800 / 1,600 for 7 minutes, ante 400"."""

import re
from functools import lru_cache
from typing import NamedTuple

from tournaments.imports import numbers
from tournaments.imports.grid import quoted
from tournaments.imports.numbers import CURRENCY, HOUR_WORD, MINUTE_WORD, plain

_DIGITS = r"(?<!\d)\d{1,15}(?!\d)(?:[.,'’]\d+| 000\b|(?<!\d\d) \d00\b){0,4}"
_AMOUNT = rf"(?:{CURRENCY} ?)?{_DIGITS}(?: ?k\b|m\b)?(?: ?[€£])?"
LEVEL_WORD = r"(?:level|lvl|lv|round|stufe|runde|ronde|ronda|niveau|n[ií]vel|livello|poziom|niv[aå]|l|r)"
_LABEL = re.compile(
    rf"[-*•]? ?(?:{LEVEL_WORD}[ :#.]*\d{{1,3}}\b ?[-:.)]?"
    rf"|#?\d{{1,3}}(?:(?:st|nd|rd|th)\b(?: level)?[-:]?|\)|[.:](?!\d))"
    rf"|\d{{1,3}}(?: -)?(?= (?!0){_AMOUNT} ?/)|\d{{1,2}}(?= (?!0){_AMOUNT} ?-))"
)
_BLINDS = re.compile(rf"({_AMOUNT}) ?(--|[-/\\]) ?({_AMOUNT})(?: ?(?:\2|\+) ?({_AMOUNT})| ?\(({_AMOUNT})\))?")
_SPACED_THOUSANDS = re.compile(r"(\d{1,3}(?: \d{3}){0,2}) ?[-/] ?(\d{1,3}(?: \d{3}){1,2})")
_SMALL, _BIG = r"(?:sb|small(?: blind)?)", r"(?:bb|big(?: blind)?)"
# The ways of giving two blinds in words.
_SPELLED_OUT = (
    re.compile(rf"\b{_SMALL}[ :=]*(?P<small>{_AMOUNT})[ ,;/]*(?:and )?{_BIG}[ :=]*(?P<big>{_AMOUNT})"),
    re.compile(rf"(?P<small>{_AMOUNT}) ?{_SMALL}[ ,;/]*(?:and )?(?P<big>{_AMOUNT}) ?{_BIG}\b"),
    re.compile(
        rf"(?P<lead>\bblinds(?: are| of| at)?:? |^(?:{_LABEL.pattern}) ?)(?P<small>{_AMOUNT}) (?:and|&|to) "
        rf"(?P<big>{_AMOUNT})(?=$|[,;.] |\.$| \(| for | with | ante| - )"
    ),
)
_ANTE_WORD = r"(?:(?:bb|big blind) )?(?:antes?|bba)\b"
_ANTE_AFTER = re.compile(rf"\b(?:{_ANTE_WORD}(?: of)?[ :=]*|a)({_AMOUNT})")
_ANTE_BEFORE = re.compile(rf"({_AMOUNT}) ?{_ANTE_WORD}")
_LONG_MINUTE = r"(?:min(?:u[ut][a-z]{0,4}|s)?\b\.?|мин\w*|分|['′’](?!\d))"
# A lone m after a slash is millions.
_LENGTH = re.compile(
    rf"(?<![\d.])(?:\d+(?:\.\d+)?[ -]*{HOUR_WORD}(?: ?\d+ ?{MINUTE_WORD})?|\d+[ -]*{_LONG_MINUTE}"
    rf"|(?<![/-])(?<!/ )\d+ ?m\b(?! ?[/-] ?\d))"
)
_CLOCK = re.compile(r"\b\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m)?")
_NOT_BLINDS = re.compile(
    r"\d{4}-\d\d-\d\d|\b\d\d?/\d\d?/20\d\d\b|\b20[1-4]\d[-/](?:20)?\d\d\b"
    r"|levels \d+ ?- ?\d+|\b(?:\d+ ?- ?)?\d+ ?(?:[ap]m|players)\b"
)
_BREAK = re.compile(
    r"\b(?:break|brk|pause|pausa|pauze|paus|przerwa|intervalo|descanso|dinner|lunch|interval|intermission|перерыв)(?![a-z])"
)
_COLOUR_UP = re.compile(r"\b(?:colou?r[ -]?up|chip[ -]?(?:up|race)|race[ -]?off|remove)\b")
_CHIPS_NAMED = re.compile(rf"{_COLOUR_UP.pattern}[ :-]*(?:the |all )?((?:{_AMOUNT}'?s?(?: ?[,&/] ?| and )?)+)")
_REMARK = ("late ", "regist", "entry", "re-ent", "rebuy", "re-buy", "add-on", "addon", "buy", "note", "starting st")
_LONGEST_LEAD = 3  # words before the blinds of a level


class Written(NamedTuple):
    small_blind: int
    big_blind: int
    ante: int | None
    minutes: int | None


@lru_cache(maxsize=4096)
def _with_slashes(text: str) -> str:
    """Plain, and with "small blind 25, big blind 50" as 25/50."""
    words = plain(text)
    for form in _SPELLED_OUT:
        words = form.sub(lambda found: f"{found.groupdict().get('lead', '')}{found['small']}/{found['big']}", words)
    return words


def level(text: str) -> Written:
    words = _with_slashes(text)
    label = _LABEL.match(words)
    if spaced := _SPACED_THOUSANDS.fullmatch(words):  # the 1 of "1 500/3 000" is no level's number
        small, big = (int(amount.replace(" ", "")) for amount in spaced.groups())
        if 0 < small <= big <= 3 * small:
            return Written(small, big, None, None)
    return _level(words[label.end() if label else 0 :], text)


def _level(rest: str, text: str) -> Written:
    rest, length = _take(_LENGTH, rest)
    if not length:
        rest, length = _take(_CLOCK, rest)
    rest, ante = _take(_ANTE_AFTER, rest)
    rest, blinds = _take(_BLINDS, rest)
    if not ante:
        rest, ante = _take(_ANTE_BEFORE, rest)
    # A number beside the blinds could be the ante or the length. One further on belongs to a remark.
    if not blinds or re.search(rf"(?:^|;)[^a-z]*\d|;,? (?:and|then) {_BLINDS.pattern}", rest):
        raise ValueError(f"{quoted(text)} is not like 100/200, 100/200/25 or 100/200 ante 25 for 20 minutes")
    paid = ante[1] if ante else blinds[4] or blinds[5]
    big = numbers.whole(blinds[3], "the big blind", 1)
    from_big_blind = big if re.search(r"(?<!no )\b(?:bba|(?:bb|big blind) ante)\b", rest) else None
    return Written(
        numbers.whole(blinds[1], "the small blind", 1),
        big,
        numbers.whole(paid, "the ante") if paid else from_big_blind,
        numbers.minutes(length[0]) if length else None,
    )


@lru_cache(maxsize=4096)
def has_blinds(text: str) -> bool:
    """Whether the text is meant as a level, though it may be a faulty one."""
    words = _NOT_BLINDS.sub(";", _with_slashes(text))
    for other in (_CLOCK, _CHIPS_NAMED, _LENGTH):
        words = other.sub(";", words)
    if not (blinds := _BLINDS.search(words)):
        return False
    # After other words, numbers with a dash are a range: "Open to ages 18-25".
    ranged = "-" in blinds[2] and re.search("[a-z]", words[: blinds.start()])
    return not ranged or "blind" in words or bool(_LABEL.match(words))


def is_remark(text: str) -> bool:
    """Like "Late entry closes at the first break" or "Buy-in 20/10"."""
    return plain(text).lstrip("*(-• ").startswith(_REMARK)


def is_sentence(text: str) -> bool:
    """Whether it only speaks of blinds, as "We start at 25/50, with 5,000 chips" does."""
    words = plain(text)
    if not (blinds := _BLINDS.search(_NOT_BLINDS.sub(lambda other: ";" * len(other[0]), words))):
        return False
    lead = re.sub(r"\(.*?\)|\b(?:small|big|blinds?|antes?|min\w*|level|round)\b", "", words[: blinds.start()])
    before, after = (len(re.findall(r"[^\W\d]{2,}", part)) for part in (lead, words[blinds.end() :]))
    if words.endswith(":") or re.search(r"\b(?:start|begin|open)(?:s|ing)? (?:at|with|from)\W*$", lead):
        return True
    return not re.match(rf"\W*{LEVEL_WORD}\W*\d", words) and (before > _LONGEST_LEAD or (before > 1 and after > 4))


def bare(text: str) -> str:
    """One level of a list, without the words before its blinds, unless they are its number."""
    words = plain(text)
    if not (blinds := _BLINDS.search(words)) or names_break(words):
        return text
    return words if _LABEL.fullmatch(words[: blinds.start()].strip()) else words[blinds.start() :]


def usual_minutes(text: str) -> int | None:
    """The length that a sentence gives to every level: "Each round lasts twenty (20) minutes"."""
    found = re.search(
        r"(?:each|every|all) (?:level|round)s?\b[^.\d]{0,40}(\d{1,3})\)?[ -]*min"
        r"|(\d{1,3})[ -]*min\w*\.? (?:levels|rounds|blinds|each|per (?:level|round))"
        r"|(?:blinds|levels|rounds)\b.{0,60}(?:every|are|last|of) (\d{1,3}) ?min",
        plain(text),
    )
    return int(next(filter(None, found.groups()))) or None if found else None


def starts_with_label(text: str) -> bool:
    return bool(_LABEL.match(plain(text)))


def names_break(text: str) -> bool:
    return bool(_BREAK.search(plain(text)))


def names_colour_up(text: str) -> bool:
    return bool(_COLOUR_UP.search(plain(text)))


def has_length(text: str) -> bool:
    return bool(_LENGTH.search(plain(text)))


def stated_minutes(text: str) -> int | None:
    """A length that carries its unit, anywhere in the text."""
    found = _LENGTH.search(plain(text))
    return numbers.minutes(found[0]) if found else None


def break_minutes(text: str) -> int | None:
    """As `stated_minutes`, or the 15 of "Break 15". The 2 of "Break 2" counts breaks."""
    bare = re.fullmatch(rf"[^\d]*{_BREAK.pattern}[ :,(-]*(\d{{1,3}}(?::\d\d)?)\)?", plain(text))
    if bare and (length := numbers.minutes(bare[1])) >= 5 and (length % 5 == 0 or length >= 10):
        return length
    return stated_minutes(text)


def colour_up(text: str) -> str:
    """The chips that a break takes out of play, as "25s" or "25s and 100s"."""
    words = _LENGTH.sub(";", plain(text))
    if named := _CHIPS_NAMED.search(words):
        values = (re.sub(rf"{CURRENCY}| ", "", amount) for amount in re.findall(_AMOUNT, named[1]))
        return " and ".join(f"{value}s" for value in values)[:40]
    return "small chips" if _COLOUR_UP.search(words) else ""


def _take(pattern: re.Pattern[str], text: str) -> tuple[str, re.Match[str] | None]:
    return pattern.sub(";", text, count=1), pattern.search(text)
