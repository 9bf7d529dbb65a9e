"""Prizes for a field that no table covers. Money is in cents."""

from rules_engine.errors import Refusal
from rules_engine.shares import apportion

MAX_ENTRIES = 10_000

# Place p weighs 1 / p ** 0.9: two places get 65 and 35 percent, three get 52, 28 and 20.
_STEEPNESS = 0.9


def places_paid(entries: int, percent: int = 15) -> int:
    """That share of the field, rounded up."""
    _check_field(entries)
    if not 1 <= percent <= 100:
        raise Refusal("Between 1 and 100 percent of the field can be paid.")
    return -(-entries * percent // 100)


def curve(pool: int, entries: int, places: int, *, unit: int = 1, least: int = 0) -> list[int]:
    """Each place's prize, in multiples of `unit` and no less than `least`. What is under one unit goes to first."""
    _check_field(entries)
    if not 1 <= places <= entries:
        raise Refusal(f"A field of {entries:,} can have from 1 to {entries:,} paid places.")
    if unit < 1 or least < 0 or pool < 0:
        raise Refusal("The unit must be above zero, and the pool and the least prize cannot be below it.")
    if places == 1 and pool >= least:
        return [pool]
    units, odd = divmod(pool, unit)
    floor = max(-(-least // unit), 1)
    if floor * places > units:
        raise Refusal(
            f"The pool is too small for {places:,} prizes. Pay fewer places, or lower the least prize or the unit."
        )
    weights = [round(10**12 / place**_STEEPNESS) for place in range(1, places + 1)]
    # Lifting the last places to the least prize leaves less for those above, which may sink the next one under it.
    weight = sum(weights)
    while units * weights[-1] < floor * weight:
        weight -= weights.pop()
        units -= floor
    amounts = [share * unit for share in apportion(units, weights) + [floor] * (places - len(weights))]
    amounts[0] += odd
    return amounts


def _check_field(entries: int) -> None:
    if not 1 <= entries <= MAX_ENTRIES:
        raise Refusal(f"Prizes can be generated for 1 to {MAX_ENTRIES:,} entries.")
