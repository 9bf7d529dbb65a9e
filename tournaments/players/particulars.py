"""What a poker database asks about a player: a first and a last name, a country and a number."""

import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, Self

from babel import Locale
from babel.core import get_global

from rules_engine.errors import Refusal
from tournaments.core.names import MAX_NAME, search_form, visible

if TYPE_CHECKING:  # the importers use this, and run without Django set up
    from tournaments.models import Player

_NICKNAME = re.compile(r"""\(.*?\)|\[.*?\]|["“„«].*?["”“»]|(?<= )['‘]\S.*?['’](?= )""")
_SUFFIX = re.compile(r"[JjSs]n?r\.?|II|III|IV")
_PARTICLES = re.compile(r"v[ao]n|de[lnr]?|della|d[aiou]|d[ao]s|l[aeo]|l[ao]s|te[nr]|zu|af|al|el|bint?|ibn|st\.?|ma?c")
_NOT_COUNTRIES = frozenset({"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"})


class Particulars(NamedTuple):
    first_name: str = ""
    last_name: str = ""
    country: str = ""
    player_number: str = ""

    @classmethod
    def typed(cls, first_name: str, last_name: str, country: str, player_number: str) -> Self:
        seen = cls(*map(visible, (first_name, last_name, country, player_number)))
        for name, text in seen._asdict().items():
            if len(text) > MAX_NAME:
                raise Refusal(f"The {name.replace('_', ' ')} can have at most {MAX_NAME} characters.")
        return seen._replace(country=_spellings().get(search_form(seen.country).replace(".", ""), seen.country))

    @classmethod
    def stored(cls, player: "Player") -> Self:
        return cls(player.first_name, player.last_name, player.country, player.player_number)

    @classmethod
    def exported(cls, player: "Player") -> Self:
        """What has not been given of the two names is taken from the name that they play under."""
        if player.erased:
            return cls()
        name, first, last = player.name, player.first_name, player.last_name
        if first and not last and name.startswith(f"{first} "):
            last = name.removeprefix(f"{first} ")
        elif last and not first and f" {name}".endswith(f" {last}"):
            return cls.stored(player)._replace(first_name=name.removesuffix(last).strip())
        guessed_first, guessed_last = split(name)
        return cls(first or guessed_first, last or guessed_last, player.country, player.player_number)

    @property
    def full_name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    def filled_from(self, other: "Particulars") -> "Particulars":
        """The two names go together, so that nobody gets half of each."""
        names = self if self.full_name else other
        return Particulars(
            names.first_name, names.last_name, self.country or other.country, self.player_number or other.player_number
        )

    def put_on(self, player: "Player") -> None:
        player.first_name, player.last_name, player.country, player.player_number = self


def split(name: str) -> tuple[str, str]:
    """The last name is the last word, with any "van der" before it and "Jr" after it, or what comes before a comma."""
    plain = " ".join(_NICKNAME.sub(" ", name).split()) or name
    before, _, after = (part.strip() for part in plain.partition(","))
    if before and after and not _SUFFIX.fullmatch(after):
        return after, before
    words = f"{before} {after}".split()
    start = len(words) - (2 if len(words) > 2 and _SUFFIX.fullmatch(words[-1]) else 1)
    while start > 1 and _PARTICLES.fullmatch(words[start - 1].lower()):
        start -= 1
    return " ".join(words[: max(start, 1)]), " ".join(words[max(start, 1) :])


@cache
def countries() -> dict[str, str]:
    """Their English names, by their two-letter codes."""
    known = Locale("en").territories.items()
    return {code: name for code, name in known if code.isalpha() and code not in _NOT_COUNTRIES}


@cache
def _spellings() -> dict[str, str]:
    """A country's name, by that name or by a code like "de", "deu" or "uk"."""
    names = countries()
    aliases = {alias: codes[0] for alias, codes in get_global("territory_aliases").items() if len(codes) == 1}
    by_alias = {alias: names[code] for alias, code in aliases.items() if alias.isalpha() and code in names}
    by_name = {name: name for name in names.values()}
    return {search_form(typed).replace(".", ""): name for typed, name in (by_alias | names | by_name).items()}
