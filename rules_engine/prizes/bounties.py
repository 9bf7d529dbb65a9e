"""Knockout bounties, in cents."""

from collections.abc import Sequence

from rules_engine.errors import Refusal
from rules_engine.shares import apportion


def share_bounty(bounty: int, winners: Sequence[int]) -> dict[int, int]:
    """Equal shares for those who won the pot with the player's last chips. Odd cents go one each from the front."""
    sharing = list(dict.fromkeys(winners))  # winning both high and low is still one share
    if not sharing:
        raise Refusal("Choose who won the pot.")
    if bounty < 0:
        raise Refusal("A bounty cannot be less than nothing.")
    return dict(zip(sharing, apportion(bounty, [1] * len(sharing)), strict=True))
