"""A league's figures, for its own pages and for those of its events."""

from decimal import ROUND_HALF_UP, Decimal

from rules_engine.leagues.standings import Standing


def points(value: float | Decimal) -> str:
    """To two decimals, halves up. Nothing else rounds them."""
    return f"{Decimal(str(value)).quantize(Decimal('0.01'), ROUND_HALF_UP):,}"


def rank(standing: Standing) -> str:
    return "=" * standing.tied + f"{standing.rank:,}"


FILTERS = (points, rank)
