"""The envelopes of mystery bounties, in cents. Each list is largest first, and adds up to its pool exactly."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain, islice, repeat

from rules_engine.amounts import cents
from rules_engine.prizes.bounty_terms import EnvelopeRow
from rules_engine.shares import apportion

# Each step down the curve has twice as many envelopes, and each holds this share of one on the step above.
_STEP = 0.54


def cut(pool: int, count: int, table: Sequence[EnvelopeRow], unit: int, per_unit: int) -> list[int]:
    """By the table or, if it is empty, by the curve. Amounts are multiples of `unit` as far as the pool allows."""
    if not table:
        return _scaled(pool, [round(10**9 * _STEP ** ((at + 1).bit_length() - 1)) for at in range(count)], unit)
    unit = unit if pool >= count * unit else 1
    rows = (repeat(_in_each(row, pool, unit, per_unit), row.count) for row in table)
    listed = list(islice(chain.from_iterable(rows), count))
    others, rest = count - len(listed), pool - sum(listed)
    if not others or rest < others * unit:
        return _scaled(pool, listed + [min(listed)] * others, unit)
    units, odd = divmod(rest, unit)
    first, *more = (share * unit for share in apportion(units, [1] * others))
    return sorted([*listed, first + odd, *more], reverse=True)


def refit(left: Sequence[int], pool: int, count: int) -> list[int]:
    """For a drum whose players or money have changed since some were drawn. It opens as few envelopes as it can.

    The best ones have been on show, so they stay as they are. New money fills the new envelopes, and failing that the
    smallest make up the difference.
    """
    if not count:
        return []
    left = sorted(left, reverse=True)
    if count == len(left) - 1 and (surplus := sum(left) - pool) in left:
        left.remove(surplus)
        return left
    kept = left[: count - 1]
    while kept and pool - sum(kept) < count - len(kept):
        kept.pop()
    return sorted([*kept, *apportion(pool - sum(kept), [1] * (count - len(kept)))], reverse=True)


def as_heads(pool: int, drawn: Mapping[int, int], undrawn: Collection[int]) -> dict[int, int]:
    """What each entry is worth once play has ended: its envelope, or else an equal share of what is left.

    If money has been taken out of the pool and the envelopes drawn are more than it holds, they shrink in proportion.
    """
    rest = pool - sum(drawn.values())
    if rest >= 0 and undrawn:
        return {**drawn, **dict(zip(undrawn, apportion(rest, [1] * len(undrawn)), strict=True))}
    return dict(zip(drawn, apportion(pool, _weights(list(drawn.values()))), strict=True))


def _in_each(row: EnvelopeRow, pool: int, unit: int, per_unit: int) -> int:
    return max(1, cents(row.amount, per_unit)) if row.amount else max(1, int(pool * row.percent / 100) // unit) * unit


def _scaled(pool: int, amounts: Sequence[int], unit: int) -> list[int]:
    """In proportion. Equal ones stay equal, but that the first takes what rounding leaves."""
    weights = sorted(_weights(amounts), reverse=True)
    whole = sum(weights)
    unit = unit if pool * weights[-1] >= whole * unit else 1
    shares = [pool * weight // (whole * unit) * unit for weight in weights]
    return [pool - sum(shares[1:]), *shares[1:]]


def _weights(amounts: Sequence[int]) -> Sequence[int]:
    return amounts if any(amounts) else [1] * len(amounts)
