"""A league's past results, from a grid: one row for each player in each event."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from rules_engine.errors import Refusal
from tournaments.core.names import search_form
from tournaments.imports import numbers
from tournaments.imports.amounts import Amounts
from tournaments.imports.dates import day_comes_first, read_date
from tournaments.imports.duplicates import Duplicate, find_duplicates
from tournaments.imports.grid import DATES, Grid, Line, Reading, Role, at_row, reading
from tournaments.imports.people import people
from tournaments.imports.standings import count_in, points_in


@dataclass(frozen=True)
class ResultRow:
    row: int
    name: str
    email: str
    day: date | None
    event: str
    venue: str
    place: int | None  # a row has a place, points or both, unless it was read with `takes_unplaced`
    entries: int
    points: Decimal | None
    knockouts: int
    known: Duplicate | None  # its index is into the known names
    # Money is in the currency's units. None is not given: no such column, or an empty cell.
    buy_in: Decimal | None = None
    spent: Decimal | None = None  # in all, with rebuys and add-ons
    prize: Decimal | None = None  # without bounties
    bounties: Decimal | None = None
    rebuys: int | None = None
    add_ons: int | None = None

    @property
    def night(self) -> tuple[date | None, str, str]:
        """The same for every row of one event."""
        return self.day, search_form(self.venue), search_form(self.event)


def usual_buy_in(rows: Sequence[ResultRow]) -> Decimal | None:
    """The one that most of a night's rows give."""
    stated = Counter(row.buy_in for row in rows if row.buy_in is not None)
    return stated.most_common(1)[0][0] if stated else None


def read(grid: Grid, known: Sequence[str] = (), *, takes_unplaced: bool = False) -> Reading[ResultRow]:
    grid.require("the places or the points", Role.PLACE, Role.POINTS)
    mark, warnings = numbers.decimal_mark(grid.column(Role.POINTS), grid.decimal_mark)
    dated = next((role for role in DATES if role in grid.roles), None)
    day_first = day_comes_first(grid.column(dated)) if dated is Role.DATE else dated is Role.DATE_DAY_FIRST
    found = list(people(grid, warnings))
    names = list(dict.fromkeys(person.name for _, person in found))
    flags = dict(zip(names, find_duplicates(names, known), strict=True))
    warnings += [f"{name} may be {names[twin.index]} ({twin.why})." for name, (_, twin) in flags.items() if twin]
    rows: list[ResultRow] = []
    for line, person in found:
        with at_row(line.number):
            when = grid.cell(line, dated) if dated else ""
            event, venue = grid.cell(line, Role.EVENT), grid.cell(line, Role.VENUE)
            if rows and not (when or event or venue):  # a night that is named only in its first row
                day, event, venue = rows[-1].day, rows[-1].event, rows[-1].venue
            else:
                day = read_date(when, day_first) if dated else None
            points, finish = points_in(grid, line, mark), grid.cell(line, Role.PLACE)
            is_unplaced = not finish.strip("-–—") and (takes_unplaced or points is not None)
            place = None if is_unplaced else numbers.place(finish)
            entries, knockouts = (count_in(grid, line, role) or 0 for role in (Role.ENTRIES, Role.KNOCKOUTS))
        match = flags[person.name][0]
        row = ResultRow(
            line.number, person.name, person.email, day, event, venue, place, entries, points, knockouts, match
        )
        rows.append(_with_amounts(row, line, Amounts(grid, warnings)))
    if Role.ENTRIES not in grid.roles:
        warnings.append("No column gives the entries, so each field is counted from its rows and its worst place.")
    return reading(grid, _with_fields(rows, warnings), warnings, "results")


def _with_amounts(row: ResultRow, line: Line, amounts: Amounts) -> ResultRow:
    return replace(
        row,
        buy_in=amounts.money(line, Role.BUY_IN),
        spent=amounts.money(line, Role.SPENT),
        prize=amounts.prize(line),
        bounties=amounts.money(line, Role.BOUNTIES),
        rebuys=amounts.count(line, Role.REBUYS),
        add_ons=amounts.count(line, Role.ADD_ONS),
    )


def _with_fields(rows: list[ResultRow], warnings: list[str]) -> list[ResultRow]:
    nights = defaultdict(list)
    for row in rows:
        nights[row.night].append(row)
    sized = []
    for night in nights.values():
        stated = next((row.entries for row in night if row.entries), 0)
        entries = stated or max(len(night), *(row.place or 0 for row in night))
        seen: dict[str, int] = {}
        for row in night:
            if row.entries not in (0, stated):
                raise Refusal(f"Row {row.row}: {row.entries} entries, but an earlier row of that event says {stated}.")
            if (row.place or 0) > entries:
                raise Refusal(f"Row {row.row}: there is no place {row.place} in a field of {entries}.")
            if (first := seen.setdefault(search_form(row.name), row.row)) != row.row:
                warnings.append(f"Row {row.row}: {row.name} is already in that event, in row {first}.")
            sized.append(replace(row, entries=entries))
    return sorted(sized, key=lambda row: row.row)
