"""People's names as they are typed, and as they are searched."""

import re
import unicodedata
from functools import lru_cache

from django.core.exceptions import ValidationError

from rules_engine.errors import Code, Refusal

MAX_NAME = 60
ERASED = "Erased player"
_JOINERS = "\u200c\u200d"  # invisible, but part of Persian and Indic spelling and of emoji
# No Latin, Greek or Cyrillic letter takes a joiner, and nor does the start of a word.
_STRAY_JOINERS = re.compile(f"(^|(?<=[\x00-\u058f\u1e00-\u1fff]))[{_JOINERS}]+")
# These draw nothing, although Unicode files them as letters, marks or symbols, or has only reserved them.
_UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u2065\u3164\uffa0\ufff0-\ufff8\ufffc\ufffe\uffff\ufdd0-\ufdef"
    "\U00016fe4\U000e0000-\U000e00ff\U000e01f0-\U000e0fff]"
)
_BLANKS = re.compile("[\\s\u2800\U00013441\U00013442\U0001d159]")  # these draw a gap


def visible(typed: str) -> str:
    """The words that can be seen, with one space between them."""
    spaced = _UNSEEN.sub("", _BLANKS.sub(" ", typed))
    kept = "".join(c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    words = unicodedata.normalize("NFC", _STRAY_JOINERS.sub("", kept)).split()
    return " ".join(word for word in words if any(map(_stands_alone, word)))


def _stands_alone(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] in "LNPS" or category == "Cn"  # an emoji may be newer than Python's tables


def clean_name(typed: str) -> str:
    if not (name := visible(typed)):
        raise Refusal("Enter a name.", code=Code.BAD_NAME)
    if len(name) > MAX_NAME:
        raise Refusal(f"A name can have at most {MAX_NAME} characters.", code=Code.BAD_NAME)
    return name


def validate_visible(typed: str) -> None:
    """For a form's field that names something."""
    if not visible(typed):
        raise ValidationError("Enter a name that can be seen.")


def shown_name(name: str, namesake: int) -> str:
    """The second and later players of one name in an event are numbered."""
    return name if namesake == 1 else f"{name} ({namesake})"


def search_form(name: str) -> str:
    """Without case or accents, so that "jose" finds "José"."""
    seen = name if name.isascii() else visible(name)
    letters = unicodedata.normalize("NFKD", " ".join(seen.split()).casefold().replace("’", "'"))
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cc", "Cs"))


@lru_cache(maxsize=20_000)
def name_key(name: str) -> str:
    """What two spellings of one name share: its letters and digits, with no gaps or punctuation."""
    searched = search_form(name)
    return "".join(filter(str.isalnum, searched)) or searched
