"""The columns of a mixed or limit structure: its games, bets and bring-ins."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rules_engine.errors import Refusal
from rules_engine.games import Limit
from rules_engine.structure import variants
from tournaments.imports import game_names, level_text, mixed_headings, mixed_sentences
from tournaments.imports.cells import is_blank, to_lines
from tournaments.imports.grid import Kind, Line, Role
from tournaments.imports.headings import SEARCHED, Table, heading_words
from tournaments.imports.level_values import amount, label, pair
from tournaments.imports.limits import MAX_CELL_LENGTH
from tournaments.imports.mixed_headings import BETS, BLINDS, NO_LIMIT, OF_STUD
from tournaments.imports.numbers import MINUTE_WORD, is_number
from tournaments.imports.passages import left_out_together
from tournaments.imports.sheet import Sheet

_AMOUNT = r"[$€£]?\d[\d,.]*[kK]?"
_VALUE = re.compile(
    rf"(?<!\S)(?:\d+ ?{MINUTE_WORD}|{_AMOUNT}(?: ?/ ?{_AMOUNT}|[-–—]{_AMOUNT})?|[-–—]+|n/a)(?!\S)", re.I
)
_SPACED_DASH = re.compile(r"(?<=[\dkK]) [-–—] (?=[$€£]?\d)")
_LABEL = re.compile(rf"(?:{level_text.LEVEL_WORD}[ :#.]*)?\d{{1,3}}[.):]?(?!\S)(?! ?card)", re.IGNORECASE)
_SIGN = re.compile(r"bring|force|low card|complet|game|variant|stud|spiel|jeu|juego|discipline|limit", re.IGNORECASE)
_LONGEST_HEADING = 4  # words


def claim(roles: list[Role], headings: Sequence[str], columns: dict[int, list[str]]) -> None:
    """Gives their roles to the games and the bets that stand beside an ordinary table's blinds."""
    for at, cells in columns.items():
        role, given = mixed_headings.own_role(headings[at]), [cell for cell in cells if not is_blank(cell)]
        if roles[at] is not Role.IGNORE or not given:
            continue
        if role in (Role.GAME, None) and (role or not headings[at]) and _are_games(given):
            role = Role.GAME
        elif role is Role.BETS and not any(map(pair, given)):
            if not _heads_two(at, headings, columns) or roles[at + 1] is not Role.IGNORE:
                continue
            role, roles[at + 1] = Role.SMALL_BET, Role.BIG_BET
        elif role not in BETS:
            continue
        if role and role not in roles:
            roles[at] = role


def find(sheet: Sheet) -> Table | None:
    """The table, if it has stud in it or several games to a level. The blinds alone cannot then tell its rows."""
    if sheet.headed is False or not sheet.is_searchable:
        return None
    short = replace(sheet, rows=[row._replace(text=row.text[:MAX_CELL_LENGTH]) for row in sheet.rows])
    for lines in _cuts(short):
        for at in range(min(len(lines), 1 if sheet.headed else 2 * SEARCHED)):
            head, body = mixed_headings.unshared(lines[at], lines[at + 1 :])
            roles = mixed_headings.roles(head.cells, lines[at - 1].cells if at else ())
            if _is_mixed(roles, body, lines[:at]) and _are_cut(roles, body):
                return _table(head, roles, body, lines[:at])
    return None if sheet.headed else mixed_sentences.find(short.whole())


def _cuts(short: Sheet) -> Iterator[list[Line]]:
    """A way of cutting that fails is no fault yet, since the rows may be a whole rule sheet's."""
    if not any(_SIGN.search(row.text) for row in short.rows):
        return
    cuts: list[Callable[[], list[Line]]] = [
        lambda: short.separated(Kind.STRUCTURE)[0],
        short.aligned,
        lambda: _spaced(short.whole()),
    ]
    for cut in cuts:
        try:
            lines = cut()
        except Refusal:
            continue
        yield lines


def _is_mixed(roles: list[Role], body: list[Line], above: list[Line]) -> bool:
    """A list of cash games and their limits has neither levels nor lengths."""
    if len(set(roles) - {Role.IGNORE}) < 2 or not set(roles) & (BLINDS | BETS | {Role.COMPLETION}):
        return False
    if set(roles) & OF_STUD or (set(roles) & BLINDS and set(roles) & set(NO_LIMIT.values())):
        return True
    names = _games(roles, body)
    if not names and not set(roles) & BLINDS and set(roles) & {Role.LEVEL, Role.MINUTES}:
        return bool(game_names.limit_game_in(" ".join(line.filled) for line in above))
    if not (_are_games(names) and set(roles) & {*BLINDS, Role.LEVEL, Role.MINUTES}):
        return False
    games = {variants.named(name) for name in names if game_names.kind(name)}
    return len(games) > 1 or (not set(roles) & BLINDS and _has_limit_game(names))


def _games(roles: list[Role], body: list[Line]) -> list[str]:
    return [cell for line in body if (cell := line.cells[roles.index(Role.GAME)])] if Role.GAME in roles else []


def _has_limit_game(names: list[str]) -> bool:
    return any(variants.named(game).limit is Limit.FIXED_LIMIT for name in names for game in game_names.listed(name))


def _are_cut(roles: list[Role], body: list[Line]) -> bool:
    """Whether the amounts stand under their headings, one to a cell."""
    filled = sum(not is_blank(cell) for line in body for cell in _priced(roles, line))
    return 2 * sum(_prices(roles, line) for line in body) > filled


def _priced(roles: list[Role], line: Line) -> list[str]:
    return [cell for cell, role in zip(line.cells, roles, strict=True) if role in BLINDS | BETS | OF_STUD]


def _prices(roles: list[Role], line: Line) -> int:
    """How many of its blinds, bets and bring-ins can be read."""
    return sum(bool(is_number(cell) or pair(cell)) for cell in _priced(roles, line))


def _are_games(cells: Sequence[str]) -> bool:
    named = [cell for cell in cells if not level_text.names_break(cell)]
    return 2 * sum(bool(game_names.kind(cell)) for cell in named) > len(named)


def _heads_two(at: int, headings: Sequence[str], columns: dict[int, list[str]]) -> bool:
    """One heading over the columns of the small bet and the big."""
    if at + 1 not in columns or headings[at + 1] not in ("", headings[at]):
        return False
    return any(0 < amount(small) < amount(big) for small, big in zip(columns[at], columns[at + 1], strict=True))


def _table(head: Line, roles: list[Role], body: list[Line], above: list[Line]) -> Table:
    body = [line for line in body if line.cells != head.cells]
    columns = {at: [line.cells[at] for line in body] for at in range(len(roles))}
    for both, small, big in (
        (Role.BETS, Role.SMALL_BET, Role.BIG_BET),
        (Role.BLINDS, Role.SMALL_BLIND, Role.BIG_BLIND),
        (Role.NO_LIMIT_BLINDS, Role.NO_LIMIT_SMALL_BLIND, Role.NO_LIMIT_BIG_BLIND),
    ):
        if both in roles and _heads_two(at := roles.index(both), head.cells, columns):
            roles[at : at + 2] = small, big
    # The columns of games and of levels' numbers often have no heading.
    for at, cells in columns.items():
        given = list(filter(None, cells))
        if roles[at] is Role.IGNORE and Role.GAME not in roles and _are_games(given):
            roles[at] = Role.GAME
        elif at == 0 and roles[at] is Role.IGNORE and Role.LEVEL not in roles and any(map(label, given)):
            roles[at] = Role.LEVEL
    names = _games(roles, body)
    if Role.BETS in roles and not set(roles) & (BLINDS | OF_STUD) and names and not _has_limit_game(names):
        at = roles.index(Role.BETS)
        roles[at] = Role.BLINDS if heading_words(head.cells[at]) == "stakes" else Role.BETS
    end = max(at for at, line in enumerate(body, 1) if _prices(roles, line) or _has_game_and_more(roles, line))
    table = Table(head.cells, roles, list(_without_openers(roles, body[:end])), titles=tuple(above))
    unread = [f"{table.column_name(at)} was not read." for at in _unread(table)]
    return replace(table, warnings=(*unread, *left_out_together(body[end:])))


def _unread(table: Table) -> Iterator[int]:
    """The columns of amounts that have no role, unless they only repeat one that has."""
    columns = list(zip(*(line.cells for line in table.lines), strict=True))
    read = [cells for cells, role in zip(columns, table.roles, strict=True) if role is not Role.IGNORE]
    for at, cells in enumerate(columns):
        if cells not in read and 2 * sum(bool(amount(cell) or pair(cell)) for cell in cells) > sum(map(bool, cells)):
            yield at


def _has_game_and_more(roles: list[Role], line: Line) -> bool:
    return len(line.filled) > 1 and any(map(game_names.kind, _games(roles, [line])))


def _without_openers(roles: list[Role], body: list[Line]) -> Iterator[Line]:
    """A row that has only a level's number, and perhaps its length, hands them to the row below."""
    own = [at for at, role in enumerate(roles) if role in (Role.LEVEL, Role.MINUTES)]
    opener: Line | None = None
    for line, following in pairwise([*body, None]):
        assert line is not None
        if opener:
            line = Line(
                line.number, tuple(mine or handed for mine, handed in zip(line.cells, opener.cells, strict=True))
            )
        is_alone = all(at in own for at, cell in enumerate(line.cells) if cell)
        is_numbered = Role.LEVEL in roles and _LABEL.fullmatch(line.cells[roles.index(Role.LEVEL)])
        opener = line if is_alone and is_numbered and following else None
        if not opener:
            yield line


def _spaced(lines: list[Line]) -> list[Line]:
    """Text whose columns only single spaces set apart, and whose empty cells have left no trace."""
    for at, (number, (text,)) in enumerate(lines[: 2 * SEARCHED]):
        headings = _phrases(text.split())
        roles = mixed_headings.roles(headings)
        if (len(roles) > 2 or roles == [Role.LEVEL, Role.BETS]) and Role.IGNORE not in roles:
            for missing in (Role.GAME, Role.LEVEL):
                if missing not in roles:
                    headings, roles = [missing.label, *headings], [missing, *roles]
            body = [(line.number, _in_cells(line.cells[0], roles)) for line in lines[at + 1 :] if line.cells[0] != text]
            return to_lines([*lines[:at], (number, headings), *body])
    return []


def _phrases(words: list[str]) -> list[str]:
    """The line as known headings, or none. Of "Limit Blinds", the two are tried together first."""
    found, start = [], 0
    while start < len(words) <= SEARCHED:
        ends = range(min(start + _LONGEST_HEADING, len(words)), start, -1)
        known = (end for end in ends if _is_one_heading(" ".join(words[start:end])))
        if (end := next(known, None)) is None:
            return []
        found.append(" ".join(words[start:end]))
        start = end
    return found


def _is_one_heading(phrase: str) -> bool:
    """Pairs such as "Blinds Ante" can head one column, but between spaces they are two."""
    is_two = re.search(r"(?i)blinds? (?:big|bb|ante)|^sb bb|bet big|^level (?:time|min|dur|len)", phrase)
    return mixed_headings.role(phrase) is not Role.IGNORE and not is_two


def _in_cells(text: str, roles: list[Role]) -> list[str]:
    level = _LABEL.match(text)
    game, rest = game_names.taken_from(text[level.end() if level else 0 :])
    if level_text.names_break(text) or (game and len(game) > variants.LONGEST_NAME):
        return [text]
    for typed in (_SPACED_DASH.sub("-", rest), rest):
        values = _VALUE.findall(typed)
        if (held := _held(roles, game, values, is_timed=bool(level))) is not None and not _VALUE.sub("", typed).strip():
            cells = {Role.LEVEL: level[0] if level else "", Role.GAME: game} | dict(zip(held, values, strict=True))
            return [cells.get(role, "") for role in roles]
    if len(_VALUE.findall(rest)) < 2 or not (level or game_names.kind(game)):
        return [text]
    unread = next(role for role in roles if role not in (Role.LEVEL, Role.GAME, Role.MINUTES))
    return [{Role.GAME: game, unread: rest.strip()}.get(role, "") for role in roles]  # which is then refused by name


def _held(roles: list[Role], game: str, values: list[str], *, is_timed: bool) -> list[Role] | None:
    """The columns that a row's values belong to, leaving out those that its kind of game has no use for.

    `is_timed` says that it more likely gives a length than not, as a level's first row does.
    """
    stud, blinds, big_bet = BLINDS | set(NO_LIMIT.values()), OF_STUD | {Role.ANTE}, OF_STUD | BETS
    unused = {"stud": [stud], "limit": [blinds, OF_STUD], "big bet": [big_bet, big_bet | {Role.ANTE}]}
    kind = game_names.kind(game)
    likely = unused["stud"] if kind == "stud" else [*unused.get(kind, []), *unused["limit"], *unused["big bet"]]
    for untimed in (set[Role](), {Role.MINUTES})[:: 1 if is_timed else -1]:
        for left_out in (set[Role](), *likely, *([] if kind else [stud]), set(roles) - {Role.MINUTES}):
            held = [role for role in roles if role not in {Role.LEVEL, Role.GAME, *left_out, *untimed}]
            if len(held) == len(values) and all(map(_suits, held, values)):
                return held
    return None


def _suits(role: Role, value: str) -> bool:
    return is_blank(value) or bool(pair(value)) == (role in (Role.BLINDS, Role.BETS, Role.NO_LIMIT_BLINDS))
