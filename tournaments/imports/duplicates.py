"""Names that are probably one person's. Each is looked up by keys, so long lists are never compared pair by pair."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tournaments.core.names import search_form

Why = Literal["same name", "same email", "similar name"]

_SHORTEST_WITH_TYPO = 7  # letters; Jan Wu and Ian Wu are two people


@dataclass(frozen=True)
class Duplicate:
    index: int
    why: Why


def find_duplicates(
    names: Sequence[str], known: Sequence[str] = (), emails: Sequence[str] = ()
) -> list[tuple[Duplicate | None, Duplicate | None]]:
    """For each name, its likeliest match among the known names, and among the names before it."""
    register, earlier = _Index(), _Index()
    for index, name in enumerate(known):
        register.add(index, _keys(name, "")[0])
    found = []
    for index, name in enumerate(names):
        filed, sought = _keys(name, emails[index] if emails else "")
        found.append((register.find(sought), earlier.find(sought)))
        earlier.add(index, filed)
    return found


class _Index:
    def __init__(self) -> None:
        self._first: dict[str, int] = {}

    def add(self, index: int, keys: list[str]) -> None:
        for key in keys:
            self._first.setdefault(key, index)

    def find(self, sought: dict[Why, list[str]]) -> Duplicate | None:
        hits = (Duplicate(self._first[key], why) for why, keys in sought.items() for key in keys if key in self._first)
        return next(hits, None)


def _keys(name: str, email: str) -> tuple[list[str], dict[Why, list[str]]]:
    """The keys that a name is filed under, and those that it is sought by."""
    words = re.findall(r"\w+", search_form(name).replace("'", "")) or [name]
    joined = "".join(words)
    same = [f"={joined}"]
    address = [f"@{email.casefold()}"] if email else []
    filed = [f"~{' '.join(sorted(words))}"]  # Quill, Ada
    sought = filed.copy()
    if len(words) > 2:  # Ada M. Quill is like Ada Quill, but not like Ada B. Quill
        filed.append(f"+{words[0]}{words[-1]}")
        sought.append(f"={words[0]}{words[-1]}")
    sought.append(f"+{joined}")
    # An initial or a number is there to tell people apart, so one letter's difference there is no slip.
    if len(joined) >= _SHORTEST_WITH_TYPO and min(map(len, words)) > 1 and not any(map(str.isdigit, joined)):
        cuts = [(joined[:at], joined[at + 1 :]) for at in range(len(joined))]
        changed = [f"?{before}?{after}" for before, after in cuts]
        filed += [*changed, *(f"-{before}{after}" for before, after in cuts)]
        sought += [*changed, f"-{joined}", *(f"={before}{after}" for before, after in cuts)]
        sought += [f"={before}{after[0]}{joined[len(before)]}{after[1:]}" for before, after in cuts[:-1]]
    return [*same, *address, *filed], {"same name": same, "same email": address, "similar name": sought}
