"""Deals among the players who are left. `stacks` is by entry, and `prizes` are those not yet won, best first, in cents.

A deal never changes the pool: its amounts and the money left to play for add up to the prizes. Shares that are worked
out are multiples of `unit`, and what is left under one unit goes to the largest.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from rules_engine.errors import Refusal
from rules_engine.prizes import icm
from rules_engine.shares import apportion
from rules_engine.structure.blinds import MAX_CHIPS

MAX_PLAYERS = 10_000
MAX_CENTS = 10**15


@dataclass(frozen=True)
class Deal:
    amounts: dict[int, int]  # by entry
    left_to_play: int  # for whoever goes on to win
    approximate: bool = False


def by_icm(
    stacks: Mapping[int, int], prizes: Sequence[int], *, left_to_play: int = 0, seed: int = 0, unit: int = 1
) -> Deal:
    entries, ladder = _terms(stacks, prizes, left_to_play)
    chips = [stacks[entry] for entry in entries]
    if not any(ladder):
        return Deal(dict.fromkeys(entries, 0), left_to_play)
    exact = icm.can_be_exact(ladder)
    equities = icm.exact(chips, ladder) if exact else icm.sampled(chips, ladder, Random(seed))
    shares = _in_units(apportion(sum(ladder), equities), unit)
    return Deal(dict(zip(entries, shares, strict=True)), left_to_play, not exact)


def by_chip_count(stacks: Mapping[int, int], prizes: Sequence[int], *, left_to_play: int = 0, unit: int = 1) -> Deal:
    """Everyone takes the prize that they are sure of, and the rest goes by chips. Nobody gets more than first prize."""
    entries, ladder = _terms(stacks, prizes, left_to_play)
    sure, most = ladder[-1], ladder[0] - ladder[-1]
    rest, chips = sum(ladder) - sure * len(entries), sum(stacks.values())
    capped = 0
    while rest * stacks[entries[capped]] > most * chips:
        rest, chips, capped = rest - most, chips - stacks[entries[capped]], capped + 1
    shares = [most] * capped + apportion(rest, [stacks[entry] for entry in entries[capped:]])
    return Deal(dict(zip(entries, _in_units([sure + share for share in shares], unit), strict=True)), left_to_play)


def by_agreement(amounts: Mapping[int, int], prizes: Sequence[int], *, left_to_play: int = 0) -> Deal:
    _check(len(amounts), prizes, left_to_play)
    if min(amounts.values()) < 0:
        raise Refusal("Nobody's share can be less than nothing.")
    if over := sum(amounts.values()) + left_to_play - sum(prizes):
        raise Refusal(
            f"The shares and the money left to play for come to {'more' if over > 0 else 'less'} than the prizes left."
        )
    return Deal(dict(amounts), left_to_play)


def refitted(amounts: Mapping[int, int], total: int, unit: int) -> dict[int, int]:
    """Agreed amounts, kept in proportion when the money that they share turns out to be `total`."""
    if sum(amounts.values()) == total:
        return dict(amounts)
    entries = sorted(amounts, key=lambda entry: (-amounts[entry], entry))
    weights = [amounts[entry] for entry in entries] if any(amounts.values()) else [1] * len(entries)
    return dict(zip(entries, _in_units(apportion(total, weights), unit), strict=True))


def _in_units(shares: Sequence[int], unit: int) -> list[int]:
    """The shares, which are best first, with the same total. The largest remainders round up."""
    if unit == 1:
        return list(shares)
    whole, odd = divmod(sum(shares), unit)
    units = apportion(whole, [max(shares[0] - odd, 0), *shares[1:]]) if whole else [0] * len(shares)
    first, *rest = sorted((count * unit for count in units), reverse=True)
    return [first + odd, *rest]


def _terms(stacks: Mapping[int, int], prizes: Sequence[int], left_to_play: int) -> tuple[list[int], list[int]]:
    """The entries from the chip leader down, who get odd cents in that order, and a prize for each place."""
    _check(len(stacks), prizes, left_to_play)
    if not all(1 <= stack <= MAX_CHIPS for stack in stacks.values()):
        raise Refusal(f"Each player in a deal needs a stack of 1 to {MAX_CHIPS:,} chips.")
    if any(better < worse for better, worse in pairwise(prizes)):
        raise Refusal("A worse place cannot win more than a better one.")
    ladder = [*prizes, *[0] * (len(stacks) - len(prizes))]
    ladder[0] -= left_to_play
    if ladder[0] < ladder[1]:
        raise Refusal("The money left to play for comes off first prize, which cannot fall below second.")
    return sorted(stacks, key=lambda entry: (-stacks[entry], entry)), ladder


def _check(players: int, prizes: Sequence[int], left_to_play: int) -> None:
    if not 2 <= players <= MAX_PLAYERS:
        raise Refusal(f"A deal needs 2 to {MAX_PLAYERS:,} players.")
    if len(prizes) > players:
        raise Refusal(f"{players} players cannot share the prizes of {len(prizes)} places.")
    if not all(0 <= amount <= MAX_CENTS for amount in (*prizes, left_to_play)):
        raise Refusal("A prize, or the money left to play for, is below zero or too large.")
