"""A league's figures, for its own pages and for those of its events."""

from decimal import ROUND_HALF_UP, Decimal

from rules_engine.leagues.standings import Standing


def rounded(value: float | Decimal) -> Decimal:
    """Points, to two decimals, halves up. Nothing else rounds them."""
    return Decimal(str(value)).quantize(Decimal("0.01"), ROUND_HALF_UP)


def points(value: float | Decimal) -> str:
    return f"{rounded(value):,}"


def signed_points(value: float) -> str:
    return f"{'+' if value > 0 else '−'}{points(abs(value))}"


def adjustment_kind(value: float) -> str:
    return "Bonus" if value > 0 else "Adjustment"


def figure(value: float | Decimal | None) -> str:
    """A value on the way to the points: to four decimals, or four digits if it is tiny or huge."""
    if value is None:
        return "–"
    if value and not 0.001 <= abs(float(value)) < 10**15:
        return f"{float(value):.4g}"
    return f"{float(value) + 0:,.4f}".rstrip("0").removesuffix(".")


def rank(standing: Standing) -> str:
    return "=" * standing.tied + f"{standing.rank:,}"


FILTERS = (points, signed_points, adjustment_kind, rank)
