"""A name cut down to a first name and initials, or to initials alone."""

import re
import unicodedata
from functools import lru_cache

from tournaments.core.names import ERASED

_MOST_WORDS = 3
_NICKNAME = re.compile(r"""["“„«「(\[].*?["”“»」)\]]|(?<!\S)['‘]\S.*?['’](?!\S)""")
_GAPS = re.compile(r"""[\s._,;:/\\|@&+·・"“”„«»「」()\[\]]+""")
_HYPHENS = re.compile("[-\u2010-\u2015]")
_PARTICLES = frozenset(
    {"af", "al", "and", "bin", "bint", "da", "das", "de", "del", "della", "den", "der", "di", "do", "dos", "du", "e"}
    | {"el", "ibn", "la", "le", "of", "ten", "ter", "the", "van", "von", "y", "zu"}
)
_SUFFIXES = {"jr": "Jr.", "jnr": "Jr.", "sr": "Sr.", "snr": "Sr.", "ii": "II", "iii": "III", "iv": "IV"}
_SMALL_NUMBER = re.compile(r"#?\d{1,3}")
# In these scripts a whole name is a few characters, often with no gap, and the family's comes first.
_COMPACT_SCRIPTS = ("CJK", "HANGUL", "HIRAGANA", "KATAKANA", "HALFWIDTH")
# A flag, or a sign with whatever colours it or is joined to it.
_SIGN = re.compile(
    "[\U0001f1e6-\U0001f1ff]{2}|.(?:[\ufe0f\u20e3\U0001f3fb-\U0001f3ff]|\u200d.)*",
)


@lru_cache(maxsize=20_000)
def shortened(name: str, *, keeps_first: bool) -> str:
    if name == ERASED:
        return name
    words, endings = _words(_NICKNAME.sub(" ", name))
    if not words:
        words, endings = _words(name)
    if not words:
        return "".join(_SIGN.findall(name)[:1])
    if _is_compact(words[0]):
        return _initials(words[0])
    first, *rest = words
    rest = [word for word in rest[:-1] if word not in _PARTICLES][: _MOST_WORDS - 2] + rest[-1:]
    start = first if keeps_first and len(first) > 1 and not any(map(_is_compact, first)) else _initials(first)
    return " ".join([start, *map(_initials, rest), *endings[:1]])


def _words(name: str) -> tuple[list[str], list[str]]:
    """The words that have letters, with the given name first, and endings such as "Jr." that tell two people apart."""
    family, _, given = name.partition(",")
    parts: list[list[str]] = [[], []]
    endings = []
    for words, text in zip(parts, (family, given), strict=True):
        for word in _GAPS.split(text):
            if parts[0] and (word.casefold() in _SUFFIXES or _SMALL_NUMBER.fullmatch(word)):
                endings.append(_SUFFIXES.get(word.casefold(), word))
            elif _first_letter(word):
                words.append(word)
    return parts[1] + parts[0], endings


def _initials(word: str) -> str:
    *before, last = [part for part in _HYPHENS.split(word) if _first_letter(part)]
    named = [part for part in before if part not in _PARTICLES]
    return "-".join(f"{_first_letter(part)}." for part in (*named[:1], last))


def _first_letter(word: str) -> str:
    """As a capital, with its accents and vowel signs. Empty if the word has no letter."""
    start = next((index for index, character in enumerate(word) if character.isalpha()), None)
    if start is None:
        return ""
    end = start + 1
    while end < len(word) and unicodedata.category(word[end]).startswith("M"):
        end += 1
    return word[start].title() + word[start + 1 : end]


def _is_compact(word: str) -> bool:
    return unicodedata.name(_first_letter(word)[:1] or " ", "").startswith(_COMPACT_SCRIPTS)
