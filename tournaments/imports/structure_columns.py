"""Guessing which column of a blind structure holds what, from its values and from any headings that they bear out."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from statistics import median

from tournaments.imports import level_text, mixed_columns, numbers
from tournaments.imports.cells import is_blank
from tournaments.imports.grid import Kind, Line, Role
from tournaments.imports.headings import SEARCHED, Table, names_limits, under_headings
from tournaments.imports.level_blocks import stacked, unwoven
from tournaments.imports.level_values import amount, counts_up, is_level, likeness, pair, rises
from tournaments.imports.numbers import is_number, reads

Columns = dict[int, list[str]]

_BLINDS = (Role.BLINDS, Role.SMALL_BLIND, Role.BIG_BLIND)
_LONGEST_LEVEL = 120  # minutes
_WIDEST = 60  # columns whose values are looked at


def guess(lines: list[Line], headed: bool | None = None) -> Table:
    table = under_headings(stacked(lines), Kind.STRUCTURE, headed, is_level)
    levels = [line for line in table.lines if is_level(line)][: 2 * SEARCHED]
    if not levels:
        return table
    roles = table.roles
    columns = {at: cells for at in range(min(len(roles), _WIDEST)) if any(cells := [line.cells[at] for line in levels])}
    named = dict(enumerate(roles))
    is_understood = bool(set(roles) & set(_BLINDS))  # then an unknown heading is not the word for an ante
    _doubt_headings(roles, columns)
    limits = [at for at, heading in enumerate(table.headings) if names_limits(heading)]

    def free() -> Columns:
        return {at: cells for at, cells in columns.items() if roles[at] is Role.IGNORE and at not in limits}

    if not table.has_blinds:
        roles[:] = [Role.IGNORE if role in _BLINDS else role for role in roles]
        others = {at: cells for at, cells in columns.items() if at not in limits}
        blinds = _blinds(free(), Role.LEVEL in roles) or _blinds(others, numbered=False)
        if not blinds or (limits and not any(map(pair, columns[min(blinds)])) and _are_pairs(columns.get(limits[0]))):
            cause = (
                "The table gives betting limits, and no blinds. If they are blinds, choose so for their column. "
                "For a limit game, choose “Bets”."
            )
            return replace(table, cause=cause if limits else "")
        roles[:] = [blinds.get(at, role) for at, role in enumerate(roles)]
    bigs = [_big(line, roles) or 0 for line in levels]
    for role, candidates in _others(free(), bigs, table.headings if is_understood else ("",) * len(roles)):
        if role not in roles and (taken := [at for at in candidates if roles[at] is Role.IGNORE]):
            roles[taken[0]] = role
    warnings = [
        f"{table.column_name(at)} was read as “{role.label}”, from its values."
        for at, role in enumerate(roles)
        if table.headed and role not in (named[at], Role.LEVEL, Role.IGNORE) and len(roles) > 1
    ]
    mixed_columns.claim(roles, table.headings, columns)
    warnings += [
        f"{table.column_name(at)} was not read."
        for at, cells in free().items()
        if _are_pairs(cells) or (_are_amounts(cells) and (not table.headings[at] or _is_like_ante(cells, bigs)))
    ]
    in_order = unwoven(table.lines, [_big(line, roles) for line in table.lines])
    if in_order != table.lines:
        warnings.append("The levels seem to be copied across columns that stood side by side, and were put in order.")
    return replace(table, lines=in_order, warnings=tuple(warnings))


def _doubt_headings(roles: list[Role], columns: Columns) -> None:
    """Takes the role from a column whose values belie its heading."""
    for at, cells in columns.items():
        starts = roles[at] is Role.MINUTES and (_are_start_times(cells) or _is_running_total(cells))
        one_of_two = roles[at] is Role.BLINDS and _are_amounts(cells)
        if starts or one_of_two or (roles[at] is not Role.BLINDS and _are_pairs(cells)):
            roles[at] = Role.IGNORE
    roles[:] = [
        Role.IGNORE if role in _BLINDS and at not in columns and at < _WIDEST else role for at, role in enumerate(roles)
    ]


def _blinds(columns: Columns, numbered: bool) -> dict[int, Role]:
    if both := [at for at, cells in columns.items() if _are_pairs(cells)]:
        # Beside the blinds, a second column of pairs holds the limits, which are higher.
        return {min(both, key=lambda at: median([b[1] for c in columns[at] if (b := pair(c))] or [0])): Role.BLINDS}
    values = {at: list(map(amount, cells)) for at, cells in columns.items() if _are_amounts(cells)}
    if len(values) > 2 and not numbered and counts_up(columns[first := next(iter(values))]):
        del values[first]

    def fit(small: int, big: int) -> tuple[float, bool, bool]:
        like = sum(map(likeness, values[small], values[big])) + len(set(values[small])) / 2
        # An ante is never more than the big blind, and limits come two at a time.
        higher = sum(sum(other) > sum(values[big]) and len(set(other)) > 1 for other in values.values())
        is_limits = any(values[other] == values[small] for other in values if other not in (small, big))
        return like - (small > big) / 4, not is_limits or higher > 0, higher == 0 or len(values) > 3

    pairs = [(a, b) for a in values for b in values if 0 < abs(a - b) <= 3 and any(map(likeness, values[a], values[b]))]
    pairs = sorted(pairs, key=lambda two: abs(two[0] - two[1])) or [
        (a, b) for a, b in pairwise(values) if not counts_up(columns[a])
    ]
    if not pairs:
        return {}
    small, big = max(pairs, key=lambda two: fit(*two))
    return {small: Role.SMALL_BLIND, big: Role.BIG_BLIND}


def _others(columns: Columns, bigs: list[int], headings: tuple[str, ...]) -> list[tuple[Role, list[int]]]:
    """The columns that could have each role, the likeliest first."""
    values = {at: list(map(amount, cells)) for at, cells in columns.items() if _are_amounts(cells)}
    timed = [at for at, cells in columns.items() if _mostly(cells, _has_unit) and not _are_start_times(cells)]
    limits = {at for at in values if values[at] == bigs and values.get(at + 1) == [2 * big for big in bigs]}
    antes = [
        at
        for at in values.keys() - limits
        if _is_like_ante(columns[at], bigs) and (not headings[at] or re.search(r"\bante|bba", headings[at].lower()))
    ]
    lengths = [at for at in values if _is_like_length(values[at]) and values[at] != bigs]
    lengths.sort(key=lambda at: (len(set(values[at])), -at))
    # Antes start at nothing or grow with the blinds; lengths seldom do either.
    steady = [at for at in lengths if not _grows(values[at], is_like_ante=at in antes)]
    return [
        (Role.MINUTES, timed),
        (Role.LEVEL, [at for at, cells in columns.items() if counts_up(cells)]),
        (Role.MINUTES, steady),
        (Role.ANTE, sorted(antes, key=lambda at: (-len(set(values[at])), -sum(values[at])))),
        (Role.MINUTES, [at for at in lengths if values[at][-1] <= 2 * values[at][0] and not counts_up(columns[at])]),
    ]


def _is_like_length(values: list[int]) -> bool:
    given = [value for value in values if value]
    return bool(values[0]) and min(given) >= 3 and max(given) <= min(_LONGEST_LEVEL, 4 * min(given))


def _grows(values: list[int], *, is_like_ante: bool) -> bool:
    given = [value for value in values if value]
    at_every_level = len(given) > 2 and given == sorted(set(given))
    return at_every_level or (is_like_ante and rises(given) and len(set(given)) > 2 and given[-1] >= 3 * given[0])


def _big(line: Line, roles: list[Role]) -> int | None:
    if not is_level(line):
        return None
    if Role.BLINDS in roles and Role.BIG_BLIND not in roles:
        cell = line.cells[roles.index(Role.BLINDS)]
        return blinds[1] if (blinds := pair(cell)) and not level_text.is_sentence(cell) else None
    return amount(line.cells[roles.index(Role.BIG_BLIND)]) or None


def _mostly(cells: list[str], test: Callable[[str], object]) -> bool:
    given = [cell for cell in cells if not is_blank(cell)]
    return 2 * sum(bool(test(cell)) for cell in given) > len(given)


def _are_pairs(cells: list[str] | None) -> bool:
    return _mostly(cells or [], level_text.has_blinds)


def _are_amounts(cells: list[str]) -> bool:
    return _mostly(cells, is_number)


def _is_like_ante(cells: list[str], bigs: list[int]) -> bool:
    antes = [(amount(cell), big) for cell, big in zip(cells, bigs, strict=True) if amount(cell)]
    within = 2 * sum(ante <= big <= 40 * ante for ante, big in antes) >= len(antes)
    proportional = len({ante / big for ante, big in antes if big}) == 1
    grows = rises([ante for ante, _ in antes[:1] + antes[-1:]])
    counts = _is_running_total(cells) or (counts_up(cells) and any(map(amount, cells[:2])))
    return within and grows and (proportional or not counts)


def _has_unit(cell: str) -> bool:
    return reads(numbers.minutes, cell) and bool(re.search(r"[:'’′]|[^\W\deE]", cell))


def _is_running_total(cells: list[str]) -> bool:
    """Minutes since the start: 0, 20, 40, 60."""
    steps = [later - earlier for earlier, later in pairwise(map(amount, cells))]
    even = len(steps) > 2 and min(steps) >= 8 and 2 * steps.count(steps[0]) > len(steps)
    return even and steps[0] in (8, 10, 12, 15, 20, 30, 40, 45, 60) and amount(cells[0]) in (0, steps[0])


def _are_start_times(cells: list[str]) -> bool:
    clocks = [re.fullmatch(r"(\d\d?)[:h](\d\d)(?::\d\d)? ?([ap]m|uhr)?", numbers.plain(cell)) for cell in cells]
    times = [(int(clock[1]), int(clock[2])) for clock in clocks if clock]
    if any(clock and clock[3] in ("pm", "uhr") for clock in clocks) or (0, 0) in times:
        return True
    return len(times) > 2 and len(set(times)) == len(times) and sum(a > b for a, b in pairwise(times)) <= 1
