"""The Independent Chip Model: each place goes to one of those left, with chances in proportion to their chips.

Stacks are above zero; prizes fall with the place, and there is one for each stack, if only of nothing.
An equity is in cents times SCALE.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from math import comb, expm1, log
from random import Random

SCALE = 2**96  # whole numbers this fine are far quicker than fractions, and lose far less than a cent

_EXACT_STEPS = 600_000
_SAMPLED_STEPS = 2_000_000
_LEAST_TRIALS = 12
_BAND = 1.15  # places this close together share one step of the prize ladder when sampling


def can_be_exact(prizes: Sequence[int]) -> bool:
    """True for any 15 players, and for more when few places are paid."""
    players = len(prizes)
    states = accumulate(comb(players, placed) for placed in range(sum(prize > 0 for prize in prizes)))
    return all(count * players <= _EXACT_STEPS for count in states)


def exact(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    equities = [0] * len(stacks)
    chances = {0: SCALE}  # that the players in this bit set took the places so far
    paid = [prize for prize in prizes if prize]
    for place, prize in enumerate(paid, 1):
        following: dict[int, int] = defaultdict(int)
        for placed, chance in chances.items():
            left = [player for player in range(len(stacks)) if not placed >> player & 1]
            chips = sum(stacks[player] for player in left)
            for player in left:
                share = chance * stacks[player] // chips
                equities[player] += share * prize
                if place < len(paid):
                    following[placed | 1 << player] += share
        chances = following
    return equities


def sampled(stacks: Sequence[int], prizes: Sequence[int], rng: Random) -> list[int]:
    """The model is a race in which each player's time is exponential, at the rate of their chips.

    Each trial draws the times, then credits a player with the chance of beating the others' times, which varies far
    less than the place that they happened to draw.
    """
    steps = _steps(prizes)
    totals = [0.0] * len(stacks)
    for _ in range(max(_SAMPLED_STEPS // (len(stacks) * (len(steps) + 4)), _LEAST_TRIALS)):
        race = sorted((rng.expovariate(stack), player) for player, stack in enumerate(stacks))
        for place, step in steps:
            to_beat, to_stay = race[place - 1][0], race[place][0]
            for rank, (_, player) in enumerate(race):
                totals[player] -= step * expm1(-stacks[player] * (to_stay if rank < place else to_beat))
    played_for = sum(prizes) - prizes[-1] * len(prizes)
    scale = played_for * SCALE / (sum(totals) or 1)
    return [prizes[-1] * SCALE + round(total * scale) for total in _in_order_of_chips(stacks, totals)]


def _steps(prizes: Sequence[int]) -> list[tuple[int, float]]:
    """What finishing in each place or better adds."""
    rises = [(place, better - worse) for place, (better, worse) in enumerate(pairwise(prizes), 1) if better > worse]
    steps = []
    for _, band in groupby(rises, key=lambda rise: int(log(rise[0], _BAND))):
        together = list(band)
        money = sum(place * rise for place, rise in together)
        middle = round(money / sum(rise for _, rise in together))
        steps.append((middle, money / middle))
    return steps


def _in_order_of_chips(stacks: Sequence[int], values: Sequence[float]) -> list[float]:
    """Chance must not part equal stacks, or put a smaller one ahead."""
    by_stack = defaultdict(list)
    for stack, value in zip(sorted(stacks), sorted(values), strict=True):
        by_stack[stack].append(value)
    means = {stack: sum(equal) / len(equal) for stack, equal in by_stack.items()}
    return [means[stack] for stack in stacks]
