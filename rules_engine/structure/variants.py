"""A game with its limit, by the names that people give it. Any name will do, but only some are ruled on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules_engine.games import Game, Limit

LONGEST_NAME = 40

_HORSE = ("Fixed-limit Hold'em", "Fixed-limit Omaha Hi-Lo", "Razz", "Stud", "Stud Hi-Lo")
_BIG_BET = ("No-limit Hold'em", "Pot-limit Omaha")
MIXES = {
    "HORSE": _HORSE,
    "HOSE": (*_HORSE[:2], *_HORSE[3:]),
    "HOE": (*_HORSE[:2], _HORSE[4]),
    "TORSE": ("2-7 Triple Draw", *_HORSE[1:]),
    "8-game": ("2-7 Triple Draw", *_HORSE, *_BIG_BET),
}

_SHORT = {
    r"nlhe?|nlth": "no limit holdem",
    r"plhe?": "pot limit holdem",
    r"f?lhe|flh": "limit holdem",
    r"(nl|pl|fl)o(8?)": r"\1 omaha \2",
    r"^o ?8|lo8": "limit omaha 8",
    r"o ?8": "omaha 8",
}
_LIMITS = {
    Limit.NO_LIMIT: re.compile(r"\b(?:no ?limit|nl)\b"),
    Limit.POT_LIMIT: re.compile(r"\b(?:pot ?limit|pl)\b"),
    Limit.SPREAD_LIMIT: re.compile(r"\bspread(?: ?limit)?\b"),
    Limit.FIXED_LIMIT: re.compile(r"\b(?:fixed(?: ?limit)?|limit|fl)\b"),
}
_SPLIT = r"(?:(?:hi|high|h) ?(?:lo|low|l)|split|(?:8|eight)s?(?: ?(?:or )?(?:better|b))?|ob)"
_GAMES = {
    Game.HOLDEM: re.compile(r"(?:texas )?(?:hold ?em|he)|"),  # a limit alone means Hold'em
    Game.OMAHA: re.compile(r"omaha(?: hi| high)?"),
    Game.OMAHA_HI_LO: re.compile(rf"omaha(?: ?{_SPLIT}){{1,3}}"),
}
_STUD = re.compile(r"\b(?:stud|razz)|\b7 ?cs\b|^(?:8|eight)s? or better$")  # the last is the E of HORSE
_SEVEN_CARD = r"(?:(?:(?:7|seven) ?card )?stud|7 ?cs)"
_IN_MIXES = {
    "Razz": re.compile(r"razz"),
    "Stud": re.compile(rf"{_SEVEN_CARD}(?: hi| high)?"),
    "Stud Hi-Lo": re.compile(rf"{_SEVEN_CARD}(?: ?{_SPLIT}){{1,3}}|(?:8|eight)s? or better"),
    "2-7 Triple Draw": re.compile(r"(?:(?:2|deuce) (?:to )?(?:7|seven) (?:lowball )?)?(?:triple draw|td)(?: lowball)?"),
}
_OTHERS = re.compile(r"\b(?:hold ?em|omaha|draw|badugi|bad[ae]u?cey|lowball|pineapple|courchevel|big o|2 7|short deck)")


@dataclass(frozen=True)
class Variant:
    name: str
    game: Game | None  # None if the engine does not rule on it
    limit: Limit | None  # None if such a game's name does not say
    is_stud: bool = False  # it has a bring-in, and neither blinds nor a button

    @classmethod
    def of(cls, game: Game, limit: Limit) -> "Variant":
        return cls(f"{limit.label} {game.label}", game, limit)

    @property
    def is_tracked(self) -> bool:
        return self.game is not None

    @property
    def is_big_bet(self) -> bool:
        return self.limit not in (None, Limit.FIXED_LIMIT)


@lru_cache(maxsize=512)
def named(text: str, *, has_bets: bool = False) -> Variant:
    """Where no limit is said, `has_bets` makes it fixed. Otherwise Hold'em is no-limit, and Omaha pot-limit."""
    game, limit = _read(text)
    if game is None:
        is_stud = bool(_STUD.search(_words(text)))
        return Variant(" ".join(text.split()), None, limit or (Limit.FIXED_LIMIT if is_stud else None), is_stud)
    usual = Limit.NO_LIMIT if game is Game.HOLDEM else Limit.POT_LIMIT
    return Variant.of(game, limit or (Limit.FIXED_LIMIT if has_bets else usual))


def in_rotation(names: Sequence[str], *, has_bets: bool = False) -> tuple[str, ...]:
    """Each game's full name, with a mix such as HORSE spelt out. Beside stud, Hold'em and Hi-Lo are limit games."""
    games = [game for name in names for game in mix(name) or (name,)]
    is_limit = has_bets or any(named(game).is_stud for game in games)
    return tuple(named(game, has_bets=is_limit and _read(game)[0] is not Game.OMAHA).name for game in games)


def mix(name: str) -> tuple[str, ...]:
    """The games of a well-known mix, or none."""
    letters = re.sub(r"mix(?:ed)?$", "", _words(name).replace("eight", "8").replace(" ", ""))
    return next((games for known, games in MIXES.items() if letters == known.lower().replace("-", "")), ())


def mix_name(names: Sequence[str]) -> str:
    """What to call an event that plays these games."""
    different = tuple(dict.fromkeys(names))
    usual = set(map(_as_in_mixes, different))
    if known := next((name for name, games in MIXES.items() if set(games) == usual), None):
        return known
    both = " and ".join(different)
    return both if len(different) <= 2 and len(both) <= LONGEST_NAME else "Mixed games"


def is_known(text: str) -> bool:
    """Whether the text names a game of poker, ruled on or not."""
    words = _words(text)
    return bool(_read(text)[0] or _STUD.search(words) or _OTHERS.search(words))


def is_only_a_limit(text: str) -> bool:
    return any(pattern.fullmatch(_words(text)) for pattern in _LIMITS.values())


@lru_cache(maxsize=512)
def _as_in_mixes(name: str) -> str:
    """Such as Stud Hi-Lo, for Seven Card Stud 8 or Better."""
    words = _LIMITS[Limit.FIXED_LIMIT].sub("", _words(name)).strip()
    return next((usual for usual, pattern in _IN_MIXES.items() if pattern.fullmatch(words)), name)


def _read(text: str) -> tuple[Game | None, Limit | None]:
    words = _words(text)
    limit = next((limit for limit, pattern in _LIMITS.items() if pattern.search(words)), None)
    rest = " ".join((_LIMITS[limit].sub("", words) if limit else words).split())
    return next((game for game, pattern in _GAMES.items() if words and pattern.fullmatch(rest)), None), limit


def _words(text: str) -> str:
    words = " ".join(re.findall(r"[^\W_]+", text.casefold()))
    for short, full in _SHORT.items():
        words = re.sub(rf"\b(?:{short})\b", full, words)
    return " ".join(words.split())
