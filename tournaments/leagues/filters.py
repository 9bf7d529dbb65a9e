"""A league's figures, for its own pages and for those of its events."""

from decimal import ROUND_HALF_UP, Decimal

from rules_engine.leagues.standings import Standing
from tournaments.leagues.screens.night import league_link, night_points
from tournaments.leagues.selectors import league_finals, standings
from tournaments.models import Entry, Event


def points(value: float | Decimal) -> str:
    """To two decimals, halves up. Nothing else rounds them."""
    return f"{Decimal(str(value)).quantize(Decimal('0.01'), ROUND_HALF_UP):,}"


def rank(standing: Standing) -> str:
    return "=" * standing.tied + f"{standing.rank:,}"


def period(event: Event) -> str:
    return standings.period_of(event).key


def points_by_entry(event: Event) -> dict[int | None, float]:
    return standings.points_by_entry(event)


def own_stack(entry: Entry) -> int | None:
    """None unless the stacks go by certificates."""
    if not standings.own_stacks(entry.event, [entry]):
        return None
    return standings.starting_stacks(entry.event, [entry])[entry.pk]


def stack_range(event: Event) -> str:
    """Empty except in a championship. Once chips are out it is what they were, whatever the terms have become."""
    if not (event.final_of and event.league) or (held := standings.period_of(event)).quarter:
        return ""
    if given := standings.starting_stacks(event, list(event.entries.exclude(entered_at=None))).values():
        return " to ".join(f"{stack:,}" for stack in sorted({min(given), max(given)}))
    terms = standings.terms(event.league, held.year)
    return f"{terms.least_stack:,} to {terms.most_stack:,}" if terms.certificate_chips else ""


def holding(event: Event) -> list[Entry]:
    return league_finals.holding(event)


FILTERS = (
    points,
    rank,
    league_link,
    night_points,
    period,
    points_by_entry,
    own_stack,
    stack_range,
    holding,
)
