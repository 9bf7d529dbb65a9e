"""The all-time table as a page shows it, and as a spreadsheet holds it."""

from collections import Counter
from dataclasses import dataclass
from typing import TypedDict

from django.core.paginator import Page, Paginator
from django.utils.text import get_text_list

from tournaments.core import exports
from tournaments.core.names import search_form
from tournaments.money.cents import to_units
from tournaments.records.inputs import Sorting
from tournaments.records.screens.amounts import amount, gain, tone
from tournaments.records.screens.dates import Dates, query_of
from tournaments.records.selectors.all_time import AllTime, Column, Totals

PAGE = 100
MOST_UNSEARCHED = 20
BY_NAME = "name"
_ONE = {Column.NIGHTS: "night", Column.WINS: "win", Column.CASHES: "cash", Column.KNOCKOUTS: "knockout"}


@dataclass(frozen=True)
class Heading:
    label: str
    query: str
    order: str  # as `aria-sort` has it, and empty unless the table is sorted by this


@dataclass(frozen=True)
class Cell:
    text: str
    unit: str  # follows the figure on a phone, where there are no columns
    styles: str


@dataclass(frozen=True)
class Line:
    player: int
    rank: str
    name: str
    is_mine: bool
    cells: list[Cell]


class TablePage(TypedDict):
    dates: Dates
    kept: dict[str, str]  # the query, but for the dates and the page
    file_query: str
    nights: int
    players: int
    headings: list[Heading]
    lines: list[Line]
    page: "Page[Totals]"
    typed: str
    is_searchable: bool
    notes: list[str]


def table_page(
    table: AllTime, dates: Dates, sent: Sorting, currency: str, page_number: str | None, mine: int | None = None
) -> TablePage:
    column, typed = _sorted_by(table, sent), sent.q[:100]
    words, ranks = search_form(typed).split(), _ranks(table, column)
    ordered = table.ordered(column, backwards=sent.backwards)
    found = [row for row in ordered if all(word in row.search_name for word in words)]
    page = Paginator(found, PAGE).get_page(page_number)
    order = {"sort": str(column or BY_NAME), "backwards": "1" * sent.backwards}

    def heading(of: Column | None) -> Heading:
        turns = of == column and not sent.backwards
        query = query_of(dates.span, sort=of or BY_NAME, backwards="1" * turns, q=typed)
        direction = "ascending" if sent.backwards == bool(of) else "descending"
        return Heading(of.capitalize() if of else "Player", query, direction if of == column else "")

    def line(row: Totals) -> Line:
        cells = [_cell(row, one, currency, is_sorted=one == column) for one in table.columns]
        return Line(row.player, ranks.get(row.player, ""), row.name, row.player == mine, cells)

    return TablePage(
        dates=dates,
        kept={name: value for name, value in order.items() if value and (sent.sort or sent.backwards)},
        file_query=query_of(dates.span, **order),
        nights=table.nights,
        players=len(table.rows),
        headings=[heading(one) for one in (None, *table.columns)],
        lines=[line(row) for row in page],
        page=page,
        typed=typed,
        is_searchable=len(table.rows) > MOST_UNSEARCHED or bool(typed),
        notes=_notes(table, currency),
    )


def file_rows(table: AllTime, sent: Sorting, currency: str) -> tuple[list[str], list[list[exports.Value]]]:
    """The header and the rows. An amount that is not known is an empty cell."""

    def value(row: Totals, column: Column) -> exports.Value:
        figure = row.figure(column)
        return to_units(figure, currency) if column.is_money and figure is not None else figure

    header = ["Name", *(column.capitalize() + f" ({currency})" * column.is_money for column in table.columns)]
    ordered = table.ordered(_sorted_by(table, sent), backwards=sent.backwards)
    return header, [[row.name, *(value(row, column) for column in table.columns)] for row in ordered]


def _sorted_by(table: AllTime, sent: Sorting) -> Column | None:
    if sent.sort == BY_NAME:
        return None
    return next(Column(name) for name in (sent.sort, Column.PROFIT, Column.WINS) if name in table.columns)


def _ranks(table: AllTime, column: Column | None) -> dict[int, str]:
    """From the most down, whichever way the table runs. Equal figures share a rank."""
    if column is None:
        return {}
    figures = [(row.player, row.figure(column)) for row in table.ordered(column) if row.figure(column) is not None]
    sharing, best = Counter(figure for _, figure in figures), dict[int | None, int]()
    for rank, (_, figure) in enumerate(figures, 1):
        best.setdefault(figure, rank)
    return {player: "=" * (sharing[figure] > 1) + f"{best[figure]:,}" for player, figure in figures}


def _cell(row: Totals, column: Column, currency: str, *, is_sorted: bool) -> Cell:
    figure, styles = row.figure(column), ["sorted"] * is_sorted
    if not figure and not is_sorted:
        styles.append("none")
    if column is Column.PROFIT:
        return Cell(gain(figure, currency), column, " ".join([*styles, tone(figure)]))
    if column.is_money:
        return Cell(amount(figure, currency), column, " ".join(styles))
    return Cell(f"{figure:,}", _ONE[column] if figure == 1 else column, " ".join(styles))


def _notes(table: AllTime, currency: str) -> list[str]:
    notes = []
    if table.without_money:
        names = get_text_list([venue.name for venue in table.without_money], "and")
        notes.append(f"Money is in {currency}. Nights at {names} count, but their money is left out.")
    if table.is_partial:
        notes.append("Some imported nights do not say what was spent or won, and are left out of the profit.")
    if table.has_hidden_shares:
        notes.append("The shares of a deal are not public. Its players' winnings and profit leave that night out.")
    return notes
