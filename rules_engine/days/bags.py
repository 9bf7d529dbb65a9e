"""Which of a player's bags plays on the later day."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

SeveralBags = Literal["first", "best", "sum"]


class Fate(StrEnum):
    PLAYS = "plays"
    SURRENDERED = "surrendered"  # its chips leave play
    ADDED = "added"  # its chips join the bag that plays


@dataclass(frozen=True)
class Sealed:
    entry: int
    player: int
    chips: int


@dataclass(frozen=True)
class Combined:
    fates: dict[int, Fate]  # by entry
    stacks: dict[int, int]  # of the entries that play
    given_up: dict[int, int]  # the chips in each other entry's bag


def combine(bags: Iterable[Sealed], rule: SeveralBags) -> Combined:
    """`bags` are in the order in which they were sealed. Of two equal ones, the earlier plays."""
    by_player: dict[int, list[Sealed]] = defaultdict(list)
    for bag in bags:
        by_player[bag.player].append(bag)
    combined = Combined({}, {}, {})
    for own in by_player.values():
        plays = own[0] if rule == "first" else max(own, key=lambda bag: bag.chips)
        combined.fates[plays.entry] = Fate.PLAYS
        combined.stacks[plays.entry] = sum(bag.chips for bag in own) if rule == "sum" else plays.chips
        for bag in own:
            if bag is not plays:
                combined.fates[bag.entry] = Fate.ADDED if rule == "sum" else Fate.SURRENDERED
                combined.given_up[bag.entry] = bag.chips
    return combined
