"""Guessing which column of a list of people holds what, from its values and from any headings that they bear out."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby, pairwise

from tournaments.imports import numbers, people_headings
from tournaments.imports.amounts import has_currency
from tournaments.imports.cells import is_blank, is_total
from tournaments.imports.dates import date_in
from tournaments.imports.grid import DATES, Kind, Line, Role
from tournaments.imports.headings import SEARCHED, Table, recognised, under_headings
from tournaments.imports.numbers import is_number
from tournaments.imports.people import EMAIL, MARKER, NAMES, PHONE
from tournaments.imports.people_values import WORDED, is_place, is_typed, is_wide, mostly

Columns = dict[int, list[str]]


def guess(lines: list[Line], kind: Kind, headed: bool | None = None) -> Table:
    table = under_headings(lines, kind, headed)
    if not lines:
        return table
    if not table.headed and headed is None:
        table = people_headings.under_unknown(lines, kind)
    if len(table.lines) == 1 and not table.headed and _is_list(table.lines[0].filled):
        names = [Line(table.lines[0].number, (name,)) for name in table.lines[0].filled]
        return replace(table, headings=("",), roles=[Role.NAME], lines=names)
    roles, named = table.roles, table.roles.copy()
    body = [line for line in table.lines[:SEARCHED] if not is_total(line)]
    body = [line for line in body if len(line.filled) > 1] if is_wide(body) else body
    columns = {at: cells for at in range(len(roles)) if (cells := [line.cells[at] for line in body if line.cells[at]])}
    _find_person(table, columns, kind)
    if kind is not Kind.PLAYERS:
        _find_scores(table, columns, kind)
    warnings = [
        f"{table.column_name(at)} was read as “{role.label}”, from its values."
        for at, role in enumerate(roles)
        if table.headed and named[at] is Role.IGNORE and role not in (Role.IGNORE, Role.EMAIL)
    ]
    table = replace(table, warnings=(*table.warnings, *warnings))
    return people_headings.without_remarks(_with_nights(table) if kind is Kind.RESULTS else table)


def _has_digits(cell: str) -> bool:
    return any(map(str.isdigit, MARKER.sub("", cell)))


def _find_person(table: Table, columns: Columns, kind: Kind) -> None:
    roles = table.roles
    for at, cells in columns.items():  # a table of prizes calls "1st Place" its name
        if roles[at] in (Role.NAME, Role.PRIZE) and mostly(cells, lambda cell: is_place(cell) and not is_number(cell)):
            gives_places = kind is Kind.RESULTS and Role.PLACE not in roles and all(map(is_place, cells))
            roles[at] = Role.PLACE if gives_places else Role.IGNORE
    if Role.NAME in roles and (Role.FIRST_NAME in roles) != (Role.LAST_NAME in roles):
        # "Name" beside "Surname", or "Nom" beside "Prénom", is the other half.
        roles[roles.index(Role.NAME)] = Role.LAST_NAME if Role.FIRST_NAME in roles else Role.FIRST_NAME

    def holding(test: Callable[[str], object]) -> list[int]:
        return [at for at, cells in columns.items() if roles[at] is Role.IGNORE and mostly(cells, test)]

    if Role.EMAIL not in roles and (emails := holding(EMAIL.fullmatch)):
        roles[emails[0]] = Role.EMAIL
    phones = holding(lambda cell: PHONE.fullmatch(cell) and not date_in(cell) and not re.fullmatch(r"\d+\.\d\d?", cell))
    if kind is Kind.PLAYERS and not table.headed and phones:
        roles[phones[0]] = Role.PHONE
    worded = holding(lambda cell: WORDED.fullmatch(cell) and not is_typed(cell) and not has_currency(cell))
    if set(NAMES) & set(roles) or not worded:
        return
    # Under a heading like "Awarded to" or, failing that, where the values differ most and have the fewest digits.
    known = [at for at in worded if recognised([table.headings[at]], kind).keys() & NAMES]
    most = max(len(set(columns[at])) for at in worded)
    varied = [at for at in worded if 2 * len(set(columns[at])) > most]
    first = min(known or varied, key=lambda at: mostly(columns[at], _has_digits))
    single = not mostly(columns[first], lambda cell: " " in cell)
    if first + 1 in worded and single and not table.headed:
        roles[first : first + 2] = [Role.FIRST_NAME, Role.LAST_NAME]
    else:
        roles[first] = Role.NAME


def _find_scores(table: Table, columns: Columns, kind: Kind) -> None:
    roles = table.roles
    name = next((at for at, role in enumerate(roles) if role in NAMES), 0)

    def holding(test: Callable[[str], object]) -> list[int]:
        given = {at: [cell for cell in cells if not is_blank(cell)] for at, cells in columns.items()}
        return [at for at, cells in given.items() if roles[at] is Role.IGNORE and mostly(cells, test)]

    if kind is Kind.RESULTS:
        if Role.KNOCKOUTS in roles and Role.BOUNTIES not in roles:
            at = roles.index(Role.KNOCKOUTS)  # "Bounties" may head their number or their money
            if any(map(has_currency, (table.headings[at], *(line.cells[at] for line in table.lines)))):
                roles[at] = Role.BOUNTIES
        if not set(DATES) & set(roles) and (dated := holding(date_in)) and not table.headed:
            roles[dated[0]] = Role.DATE
        placed = [at for at in holding(is_place) if _are_places(table, at, name)]
        if Role.PLACE not in roles and placed:
            roles[placed[0]] = Role.PLACE
        money = [at for at in holding(has_currency) if table.headings[at].lower() in ("", "amount")]
        if (
            Role.PRIZE not in roles
            and len(money) == 1
            and len(set(columns[money[0]])) + (len(columns[money[0]]) == 1) > 1
        ):
            roles[money[0]] = Role.PRIZE
    scores = [at for at in holding(lambda cell: is_number(cell) and not has_currency(cell)) if at > name]
    if Role.POINTS not in roles and scores and not (table.headed and Role.PLACE in roles):
        at, is_sure = _total(table.lines[:SEARCHED], scores)
        if kind is Kind.RESULTS and Role.PLACE not in roles and len(scores) < 3 and _may_be_places(table, at):
            values = _values(table.lines[:SEARCHED], at)
            # Places taken for points would turn every night upside down.
            roles[at] = Role.PLACE if not table.headed and _count_up(values) else Role.IGNORE
        elif is_sure or not table.headed:
            roles[at] = Role.POINTS


def _count_up(values: Sequence[Decimal | int]) -> bool:
    """From 1, and from 1 again for each night."""
    return values[0] == 1 and all(later == 1 or later >= earlier for earlier, later in pairwise(values))


def _may_be_places(table: Table, at: int) -> bool:
    """Under an unknown heading, whole numbers are points only if they fall through each night, with gaps."""
    lines = table.lines[:SEARCHED]
    given = [value for value in _values(lines, at) if value]
    if not given or any(value != value.to_integral_value() for value in given):
        return False
    has_no_gaps = len(set(given)) == max(given)
    if not table.headed:
        return _count_up(given) or (has_no_gaps and not _falls(given))
    naming = [column for column, role in enumerate(table.roles) if role in (*DATES, Role.EVENT)]
    nights = groupby(lines, lambda line: [line.cells[column] for column in naming])
    return has_no_gaps or not all(_falls(_values(list(night), at)) for _, night in nights)


def _are_places(table: Table, at: int, name: int) -> bool:
    """And not a count of the rows, which runs on from night to night, or of players in the order of their names."""
    cells = [line.cells[at] for line in table.lines[:SEARCHED] if is_place(line.cells[at])]
    if not table.headed or any(map(str.isalpha, cells[0])):
        return at < name or any(map(str.isalpha, cells[0]))
    places = list(map(numbers.place, cells))
    if not _count_up(places) or at > name or re.search(r"(?i)\b(id|seat|table|week|game)", table.headings[at]):
        return False
    if Role.POINTS in table.roles and places.count(1) == 1:
        return _falls(_values(table.lines[:SEARCHED], table.roles.index(Role.POINTS)))
    nights = [table.roles.index(role) for role in (Role.DATE, Role.EVENT) if role in table.roles]
    return places.count(1) > 1 or all(len({line.cells[at] for line in table.lines} - {""}) < 2 for at in nights)


def _values(lines: list[Line], at: int) -> list[Decimal]:
    rows = [line for line in lines if len(line.filled) > 1 and not is_total(line)]
    return [numbers.number(line.cells[at], "") if is_number(line.cells[at]) else Decimal(0) for line in rows]


def _falls(values: list[Decimal]) -> bool:
    return values == sorted(values, reverse=True)


def _total(lines: list[Line], scores: list[int]) -> tuple[int, bool]:
    """The column that is the sum of the others or, failing that, the largest that the rows are sorted by.

    And whether the values bear it out.
    """
    values = {at: _values(lines, at) for at in scores}
    totals = [sum(row) for row in zip(*values.values(), strict=True)]

    def fit(at: int) -> tuple[bool, bool, Decimal, int]:
        is_sum = len(scores) > 2 and [2 * value for value in values[at]] == totals
        return is_sum, _falls(values[at]), sum(values[at], Decimal(0)) * _falls(values[at]), at

    best = max(scores, key=fit)
    return best, len(scores) == 1 or (any(fit(best)[:2]) and len(set(values[best])) > 1)


def _with_nights(table: Table) -> Table:
    """Lists of places, each under a line that names its night, get that line as a column."""
    if Role.PLACE not in table.roles or {*DATES, Role.EVENT} & set(table.roles):
        return table
    place, lines = table.roles.index(Role.PLACE), [*table.titles[-1:], *table.lines]
    titles = {
        first: title
        for title, first in pairwise(lines)
        if len(title.filled) == 1 and is_place(first.cells[place]) and numbers.place(first.cells[place]) == 1
    }
    if len(titles) < 2:
        return table
    days = {first: date_in(title.filled[0]) for first, title in titles.items()}
    is_dated = all(days.values())
    nights = days if is_dated else {first: title.filled[0].rstrip(":") for first, title in titles.items()}
    taken = set(titles.values())
    return replace(
        table,
        headings=(*table.headings, ""),
        roles=[*table.roles, Role.DATE if is_dated else Role.EVENT],
        lines=[Line(line.number, (*line.cells, nights.get(line, ""))) for line in table.lines if line not in taken],
        titles=tuple(line for line in table.titles if line not in taken),
    )


def _is_list(cells: list[str]) -> bool:
    """Names on one line: "Ada, Li, Sam"."""
    names = not any("@" in cell or any(map(str.isdigit, cell)) for cell in cells)
    return names and (len(cells) > 2 or all(" " in cell for cell in cells))
