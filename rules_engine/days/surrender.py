"""The prizes, once a surrendered bag is paid a fixed amount from the pool."""

from collections.abc import Sequence
from decimal import Decimal

from rules_engine.prizes import payouts


def paying_at_least(prizes: Sequence[int], places: int, least: int, unit: int, *, are_seats: bool) -> list[int]:
    """The same pool, with `least` for each of the first `places`, so that no better place wins less than a bag.

    The other prizes pay for it in proportion or, where they `are_seats`, from the last one up, which keeps seats whole.
    """
    pool = sum(prizes)
    least = min(least, pool // places)
    padded = [*prizes, *[0] * (places - len(prizes))]
    if padded[places - 1] >= least:
        return list(prizes)
    over = [*(max(0, prize - least) for prize in padded[:places]), *padded[places:]]
    left = pool - least * places
    shares = _from_the_top(over, left) if are_seats else _in_proportion(over, left, places, unit)
    paid = [share + least * (index < places) for index, share in enumerate(shares)]
    return [prize for prize in paid if prize]


def _from_the_top(wanted: Sequence[int], left: int) -> list[int]:
    shares = []
    for amount in wanted:
        shares.append(min(amount, left))
        left -= shares[-1]
    return shares


def _in_proportion(wanted: Sequence[int], left: int, places: int, unit: int) -> list[int]:
    """Those below `places` are rounded down, so that none of them passes a bag."""
    total = sum(wanted)
    below = [amount * left // total // unit * unit for amount in wanted[places:]]
    weights = wanted[:places] if any(wanted[:places]) else [1] * places
    return [*payouts.prizes(left - sum(below), list(map(Decimal, weights)), unit), *below]
