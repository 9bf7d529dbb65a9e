"""How far the field is from the places that win something, and from the next better prize."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import zip_longest
from typing import NamedTuple


class Reward(StrEnum):
    """What the worst of the rewarded places wins."""

    MONEY = "money"
    SEAT = "seat"
    GIFT = "gift"
    QUALIFYING = "qualifying"


class Bubble(NamedTuple):
    to_go: int  # how many must go out before all who are left are rewarded. 1 is on the bubble
    places: int
    reward: Reward

    @property
    def has_burst(self) -> bool:
        return not self.to_go


class Prize(NamedTuple):
    place: int
    cents: int = 0
    gift: str = ""


class Jump(NamedTuple):
    next_out: Prize
    better: Prize  # the nearest place that wins something else


def rewarded(*, paid: int, seats: int, gifts: int, qualifiers: int) -> tuple[int, Reward]:
    """How many places win a prize or qualify. The odd money after a satellite's last seat is not what is played for."""
    cash = (seats, Reward.SEAT) if seats else (paid, Reward.MONEY)
    return max(cash, (gifts, Reward.GIFT), (qualifiers, Reward.QUALIFYING), key=lambda one: one[0])


def bubble(left: int, entries: int, places: int, reward: Reward) -> Bubble | None:
    """For a field that nobody can join any more. There is none if nobody is rewarded, or everybody is."""
    return Bubble(max(0, left - places), places, reward) if 0 < places < entries else None


def next_jump(left: int, prizes: Sequence[int], gifts: Sequence[str]) -> Jump | None:
    """None while the next player out wins nothing, and when all who are left will win the same."""
    ladder = [Prize(place, cents or 0, gift or "") for place, (cents, gift) in enumerate(zip_longest(prizes, gifts), 1)]
    if not 0 < left <= len(ladder):
        return None
    *above, next_out = ladder[:left]
    better = next((one for one in reversed(above) if (one.cents, one.gift) != (next_out.cents, next_out.gift)), None)
    return better and Jump(next_out, better)
