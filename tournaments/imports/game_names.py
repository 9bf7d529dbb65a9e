"""Games as structure sheets name them: one, several in a cell, or a whole kind such as "Stud games"."""

import re
from collections.abc import Iterable

from rules_engine.structure import variants
from tournaments.imports.numbers import MINUTE_WORD

_LETTERS = dict(zip("HORSE", variants.MIXES["HORSE"], strict=True))
_BETWEEN = re.compile(r"(?<!\bhi)(?<!high)(?<!\bh)(?<!8)/(?! ?8)|(?<=8)/(?! ?b\b)|[,;&+\n]| and ", re.IGNORECASE)
_BIG_BET = r"(?:no.?limit|pot.?limit|nl|pl|big.?bet)"
_KIND = re.compile(rf"\b(?:games|flop|button|blind|board)\b|^big.?bet|^{_BIG_BET}\W+(?:and )?{_BIG_BET}$", re.I)
_WORD = rf"(?!n/a|{MINUTE_WORD})[^\W\d]\S*"
_NAME = re.compile(
    rf"(?<!\S)(?:(?:[2a]-[57] |[4-7][ -](?=card)|8-(?=game))?{_WORD}(?: 2-7| 8(?![\d,.]|[-–/]\d)| [&/+])?(?: |$))+",
    re.I,
)
_NEAREST_TITLES = 6
_SPELT = {word: count for count, word in enumerate(("four", "five", "six", "seven", "eight", "nine", "ten"), 4)}
_COUNT = rf"\b([0-9]{{1,2}}|(?a:{'|'.join(_SPELT)}))"
_HANDS = re.compile(rf"(?:every|each|after) {_COUNT} hands|{_COUNT} hands (?:of |per |for )?(?:each|every|game)", re.I)


def listed(text: str) -> list[str]:
    """The games of "Razz/Stud/Stud 8", of "R/S/E", or of a mix's name. A whole kind of game lists none."""
    if games := variants.mix(text):
        return list(games)
    if re.fullmatch(r"[HORSE](?: ?[/,&] ?[HORSE])*", text):
        return [_LETTERS[letter] for letter in text if letter in _LETTERS]
    return [] if _KIND.search(text) else [name.strip() for name in _BETWEEN.split(text) if name.strip()]


def kind(text: str) -> str:
    """Which amounts its games take: "stud", "big bet" or "limit". Nothing, if it names no game that is known."""
    names = listed(text) or [text]
    if not (any(map(variants.is_known, names)) or _KIND.search(text)):
        return ""
    games = [variants.named(name, has_bets=True) for name in names]
    if all(game.is_stud for game in games):
        return "stud"
    return "big bet" if all(game.is_big_bet for game in games) or re.match("(?i)big.?bet", text) else "limit"


def taken_from(text: str) -> tuple[str, str]:
    """The words in a row of amounts, and the row without them."""
    found = _NAME.search(text)
    return (found[0].strip(), f"{text[: found.start()]} {text[found.end() :]}") if found else ("", text)


def among(text: str) -> str:
    """The first game that a sentence names, or nothing."""
    return next((name for found in _NAME.findall(text) if variants.is_known(name := found.strip())), "")


def mix_in(titles: Iterable[str]) -> tuple[str, ...]:
    """The games of a mix that a title names."""
    words = (word for title in titles for word in re.findall(r"(?i)(?:8|eight).?game|[a-z.]{3,}", title))
    return next(filter(None, map(variants.mix, words)), ())


def limit_game_in(titles: Iterable[str]) -> str:
    """The fixed-limit game with blinds that the nearest of a table's titles names, or nothing."""
    for title in list(titles)[: -_NEAREST_TITLES - 1 : -1]:
        words = title[:200].split()
        runs = (" ".join(words[at : at + size]) for size in range(6, 0, -1) for at in range(len(words) - size + 1))
        games = (variants.named(run) for run in runs if not variants.is_only_a_limit(run))
        if game := next((game for game in games if game.is_tracked), None):
            return "" if game.is_big_bet else game.name
    return ""


def stud_in(titles: Iterable[str]) -> str:
    """The kind of stud that a title names, or the usual one."""
    text = " ".join(titles).casefold()
    return "Razz" if "razz" in text else "Stud Hi-Lo" if re.search(r"hi\w*.?lo|stud.?8|or better", text) else "Stud"


def hands_in(texts: Iterable[str]) -> int:
    """As in "Games change every 8 hands", or 0."""
    found = next(filter(None, map(_HANDS.search, texts)), None)
    count = (found[1] or found[2]).lower() if found else "0"
    return _SPELT.get(count) or int(count)
