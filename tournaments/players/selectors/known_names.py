"""Whom a name in a file can mean: a player now, one who once went by it, or one who was erased."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from tournaments.core.names import search_form
from tournaments.models import Alias, ErasedName, Player
from tournaments.tokens import digest

How = Literal["name", "earlier name", "erased"]


@dataclass(frozen=True)
class Known:
    player: int
    name: str  # as it is now
    how: How = "name"


class KnownNames:
    def __init__(self, organisation_id: int) -> None:
        self._organisation_id = organisation_id
        listed = Player.objects.filter(organisation=organisation_id).order_by("pk").values_list("pk", "name", "erased")
        self.by_id = {pk: Known(pk, name, "erased" if erased else "name") for pk, name, erased in listed}
        self.players = [one for one in self.by_id.values() if one.how == "name"]
        self._named: dict[str, list[Known]] = defaultdict(list)
        self._asked: dict[str, list[Known]] = {}
        for one in self.players:
            self._named[name_digest(organisation_id, one.name)].append(one)
        theirs = {"player__organisation": organisation_id}
        for pk, earlier, now in Alias.objects.filter(**theirs).values_list("player", "name", "player__name"):
            self._named[name_digest(organisation_id, earlier)].append(Known(pk, now, "earlier name"))
        for pk, kept, now in ErasedName.objects.filter(**theirs).values_list("player", "digest", "player__name"):
            self._named[kept].append(Known(pk, now, "erased"))

    @property
    def names(self) -> list[str]:
        """For a reader, whose matches are indexes into `players`."""
        return [one.name for one in self.players]

    @cached_property
    def labels(self) -> dict[int, str]:
        """By player, a name that nobody else has: later namesakes are numbered."""
        times: Counter[str] = Counter()
        labels = {}
        for one in self.by_id.values():
            times[one.name] += 1
            labels[one.player] = one.name if times[one.name] == 1 else f"{one.name} ({times[one.name]})"
        return labels

    def labelled(self, typed: str) -> int | None:
        """The player whom somebody means by typing a label, or any other spelling of a name."""
        exactly = (player for player, label in self.labels.items() if label == typed)
        return next(exactly, None) or next((one.player for one in self.called(typed) if one.how != "erased"), None)

    def called(self, name: str) -> list[Known]:
        """Likeliest first."""
        if name not in self._asked:
            self._asked[name] = self._named.get(name_digest(self._organisation_id, name), [])
        return self._asked[name]


def name_digest(organisation_id: int, name: str) -> str:
    """The same whatever the case, accents, spaces and punctuation."""
    letters = "".join(re.findall(r"\w+", search_form(name))) or name
    return digest(f"{organisation_id}:{letters}")
