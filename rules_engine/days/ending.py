"""When a day's play stops."""

from decimal import Decimal
from math import ceil


def bags_due(entries: int, percent: Decimal) -> int:
    """How many are left when a day that is played to this percentage of its entries ends."""
    return ceil(entries * percent / 100)
