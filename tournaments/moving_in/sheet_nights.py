"""The rows of a results spreadsheet as nights, with their money in cents."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from rules_engine import amounts
from tournaments.imports import results
from tournaments.imports.grid import Grid, Reading
from tournaments.imports.results import ResultRow

UNTITLED = "Poker night"


@dataclass(frozen=True)
class SheetFinish:
    """None is what the sheet does not say."""

    row: ResultRow
    prize: int | None
    spent: int | None
    bounties_won: int


@dataclass(frozen=True)
class SheetNight:
    title: str  # blank if the sheet names neither an event nor a venue
    day: date | None
    entries: int
    buy_in: int | None
    pool: int | None
    finishes: list[SheetFinish]  # by place, and then by name


def read(grid: Grid) -> Reading[ResultRow]:
    """Many hosts write down everybody who played, and only the places that were paid."""
    reading = results.read(grid, takes_unplaced=True)
    return replace(reading, warnings=[*_guesses(reading.rows), *reading.warnings])


def nights(rows: Sequence[ResultRow], per_unit: int = 100) -> list[SheetNight]:
    by_night = defaultdict(list)
    for row in rows:
        by_night[row.night].append(row)
    return [_night(night, per_unit) for night in by_night.values()]


def _guesses(rows: Sequence[ResultRow]) -> Iterator[str]:
    if any(row.spent is None and (row.rebuys or row.add_ons) for row in rows) and any(row.buy_in for row in rows):
        yield "No column says what a player spent in all, so each rebuy and add-on is counted at the buy-in's price."
    if unplaced := [row for row in rows if row.place is None and row.points is None]:
        others = f" So it is with {len(unplaced) - 1:,} more." * (len(unplaced) > 1)
        yield f"Row {unplaced[0].row} has no place, and counts as a night played.{others}"


def _night(rows: list[ResultRow], per_unit: int) -> SheetNight:
    """A buy-in may be given in one row for all. Where anybody has a prize, an empty cell is no prize."""

    def cents(amount: Decimal | None) -> int | None:
        return None if amount is None else amounts.cents(amount, per_unit)

    def spent(row: ResultRow) -> Decimal | None:
        price = usual if row.buy_in is None else row.buy_in
        if row.spent is not None or price is None:
            return row.spent
        return price * (1 + (row.rebuys or 0) + (row.add_ons or 0))

    usual = results.usual_buy_in(rows)
    has_prizes = any(row.prize is not None for row in rows)
    finishes = [
        SheetFinish(row, (cents(row.prize) or 0) if has_prizes else None, cents(spent(row)), cents(row.bounties) or 0)
        for row in sorted(rows, key=lambda row: (row.place is None, row.place, row.name))
    ]
    first = rows[0]
    pool = sum(finish.prize or 0 for finish in finishes) if has_prizes else None
    return SheetNight(
        ", ".join(filter(None, (first.event, first.venue))), first.day, first.entries, cents(usual), pool, finishes
    )
