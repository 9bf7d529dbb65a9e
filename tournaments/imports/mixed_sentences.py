"""Mixed and limit levels that are written out: "Level 3 - Razz: ante 50, bring-in 100, limits 400/800"."""

import re

from rules_engine.structure import variants
from tournaments.imports import game_names, level_text
from tournaments.imports.grid import Line, Role
from tournaments.imports.headings import Table
from tournaments.imports.numbers import MINUTE_WORD
from tournaments.imports.passages import left_out_together

Cells = dict[Role, str]

_AMOUNT = r"[$€£]?\d+(?:[,.]\d+){0,4}k?"
_PAIR = rf"{_AMOUNT} ?[-–—/] ?{_AMOUNT}"
_NAMED = {
    Role.BLINDS: ("blinds", _PAIR),
    Role.ANTE: ("(?:(?:bb|big blind) )?antes?|bba", _AMOUNT),
    Role.BRING_IN: ("bring[- ]?in|low card", _AMOUNT),
    Role.COMPLETION: ("completion", _AMOUNT),
    Role.BETS: ("limits|limit(?=:)|stakes|bets", _PAIR),
}
_WORD_FIRST = {role: re.compile(rf"\b(?:{word})[ :=]*({value})", re.I) for role, (word, value) in _NAMED.items()}
_WORD_LAST = {role: re.compile(rf"({value}) (?:{word})\b", re.I) for role, (word, value) in _NAMED.items()}
_LEVEL = re.compile(rf"[-*• ]*({level_text.LEVEL_WORD}[ :#.]*\d{{1,3}}\b|\d{{1,3}}(?=[.):]? (?!card)))", re.I)
_LENGTH = re.compile(rf"(?<![\d/,.])(\d{{1,3}}[ -]?{MINUTE_WORD})", re.IGNORECASE)
_UNNAMED_PAIR = re.compile(rf"(?!2-7 )(?<![\d-])({_PAIR})", re.IGNORECASE)
_BETWEEN = re.compile(r"[:;,.()|\t]|(?<!\S)[-–—](?!\S)")
_LONGEST = 160  # characters
_COLUMNS = (Role.LEVEL, Role.GAME, *_NAMED, Role.MINUTES)


def find(lines: list[Line]) -> Table | None:
    """`lines` have one cell each. The levels must name different games, or give bets as well as forced bets."""
    levels = {at: cells for at, line in enumerate(lines) if (cells := _cells(line.cells[0]))}
    games = [variants.named(cells[Role.GAME]) for cells in levels.values() if Role.GAME in cells]
    limited = [cells for cells in levels.values() if Role.BETS in cells and {Role.BLINDS, Role.BRING_IN} & set(cells)]
    if 2 * max(len(games) * (len(set(games)) > 1), len(limited)) <= max(len(levels), 2):
        return None
    if not any({Role.LEVEL, Role.MINUTES} & set(cells) for cells in levels.values()):
        return None  # a list of cash games
    others = [line.cells[0] for at, line in enumerate(lines) if at not in levels]
    if any(map(_is_a_level, others)) or sum(map(_is_a_tables_row, others)) >= len(levels):
        return None
    start, end = min(levels), max(levels) + 1
    roles = [role for role in _COLUMNS if role is Role.LEVEL or any(role in cells for cells in levels.values())]
    rows = [
        Line(line.number, tuple(levels.get(at, {Role.LEVEL: line.cells[0]}).get(role, "") for role in roles))
        for at, line in enumerate(lines[start:end], start)
    ]
    below = tuple(left_out_together(lines[end:]))
    return Table(tuple(role.label for role in roles), roles, rows, below, titles=tuple(lines[:start]))


def _is_a_level(text: str) -> bool:
    return bool(_LEVEL.match(text)) and level_text.has_blinds(text)


def _is_a_tables_row(text: str) -> bool:
    return len(re.findall(r"\d+", text)) > max(len(re.findall(r"[^\W\d]{2,}", text)), 1)


def _cells(text: str) -> Cells | None:
    if len(text) > _LONGEST or level_text.names_break(text) or level_text.is_remark(text):
        return None
    return _read(text, _WORD_FIRST) or _read(text, _WORD_LAST)


def _read(text: str, named: dict[Role, re.Pattern[str]]) -> Cells | None:
    """Unless a number is left over, which could be anything."""
    cells: Cells = {}
    if level := _LEVEL.match(text):
        cells[Role.LEVEL], text = level[1], text[level.end() :]
    for role, pattern in (*named.items(), (Role.MINUTES, _LENGTH)):
        if found := pattern.search(text):
            cells[role], text = found[1], pattern.sub(";", text, count=1)
    unnamed = _UNNAMED_PAIR.search(text)
    phrases = [phrase.strip() for phrase in _BETWEEN.split(_UNNAMED_PAIR.sub(";", text, count=1))]
    if game := next(filter(game_names.kind, phrases), ""):
        cells[Role.GAME] = game
    if unnamed:
        role = Role.BETS if game_names.kind(game) == "stud" or Role.BRING_IN in cells else Role.BLINDS
        if role in cells:
            return None
        cells[role] = unnamed[1]
    is_left_over = any(re.search(r"\d", phrase) for phrase in phrases if phrase != game)
    is_priced = Role.BLINDS in cells or Role.BETS in cells
    return cells if is_priced and not is_left_over and (level or game or len(cells) > 1) else None
