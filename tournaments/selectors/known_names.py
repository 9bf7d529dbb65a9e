"""Whom a name in a file can mean: a player now, one who once went by it, or one who was erased."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from tournaments.models import Alias, Player
from tournaments.models.league import ErasedName
from tournaments.names import search_form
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

    def called(self, name: str) -> list[Known]:
        """Likeliest first."""
        return self._named.get(name_digest(self._organisation_id, name), [])


def name_digest(organisation_id: int, name: str) -> str:
    """The same whatever the case, accents, spaces and punctuation."""
    letters = "".join(re.findall(r"\w+", search_form(name))) or name
    return digest(f"{organisation_id}:{letters}")
