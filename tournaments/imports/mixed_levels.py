"""The games and bets of a mixed or limit structure's rows, and the rows that share one level."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rules_engine.errors import Refusal
from rules_engine.games import Limit
from rules_engine.structure import variants
from tournaments.imports import game_names, level_text, numbers
from tournaments.imports.cells import is_blank
from tournaments.imports.grid import MIXED, Grid, Line, Role, quoted
from tournaments.imports.level_values import amount, is_level, label, pair
from tournaments.imports.stage_rows import BreakRow, LevelRow, StageRow

_BETS = (Role.BETS, Role.SMALL_BET, Role.BIG_BET, Role.COMPLETION)


@dataclass
class Mixed:
    rows: list[StageRow] = field(default_factory=list)
    rotation: tuple[str, ...] = ()
    hands: int = 0
    pot_limit_ante: bool = True
    warnings: list[str] = field(default_factory=list)


def is_mixed(grid: Grid) -> bool:
    return not set(MIXED).isdisjoint(grid.roles)


def unread_games(grid: Grid) -> list[str]:
    """A warning for levels that name different games, but not in a column of their own."""
    words = (game_names.among(" ".join(line.filled)) for line in grid.lines if is_level(line))
    if Role.GAME in grid.roles or len({variants.named(name) for name in words if name}) < 2:
        return []
    return ["The levels seem to name their games, which were not read. Give them a column, headed Game."]


def has_bets(grid: Grid, line: Line) -> bool:
    cells = [grid.cell(line, role) for role in _BETS]
    return any(map(amount, cells)) or (bool(pair(cells[0])) and not level_text.is_sentence(cells[0]))


def with_its_game(grid: Grid, line: Line, level: LevelRow) -> LevelRow:
    """Adds what the row gives beside its blinds."""
    small_bet, big_bet = _bets(grid, line, is_needed=not level.big_blind)
    small_blind, big_blind = _no_limit_blinds(grid, line)
    game = grid.cell(line, Role.GAME)
    if not level.big_blind and game_names.kind(game) == "big bet":  # its stakes are its blinds
        level, small_bet, big_bet = replace(level, small_blind=small_bet, big_blind=big_bet), 0, 0
    return replace(
        level,
        game="" if is_blank(game) else game,
        small_bet=small_bet,
        big_bet=big_bet,
        bring_in=_chips(grid, line, Role.BRING_IN),
        stud_ante=_chips(grid, line, Role.STUD_ANTE),
        no_limit_small_blind=small_blind,
        no_limit_big_blind=big_blind,
    )


def _no_limit_blinds(grid: Grid, line: Line) -> tuple[int, int]:
    if is_blank(both := grid.cell(line, Role.NO_LIMIT_BLINDS)):
        return _chips(grid, line, Role.NO_LIMIT_SMALL_BLIND), _chips(grid, line, Role.NO_LIMIT_BIG_BLIND)
    return level_text.level(both)[:2]


def _chips(grid: Grid, line: Line, role: Role) -> int:
    cell = grid.cell(line, role)
    return 0 if is_blank(cell) else numbers.whole(cell, f"the {role.label.lower()}")


def _bets(grid: Grid, line: Line, *, is_needed: bool) -> tuple[int, int]:
    """Words in their place, such as "No limit", leave a level with only its blinds."""
    cell = grid.cell(line, Role.BETS)
    if both := pair(cell):
        small, big = both
    elif any(map(str.isdigit, cell)) and (is_needed or Role.GAME in grid.roles):
        raise ValueError(f"the bets are {quoted(cell)}, which is not like 200/400")
    else:
        small = amount(grid.cell(line, Role.SMALL_BET)) or _chips(grid, line, Role.COMPLETION)
        big = amount(grid.cell(line, Role.BIG_BET)) or 2 * small
    if small > big and is_needed:
        raise ValueError(f"the small bet ({small:,}) is more than the big bet ({big:,})")
    return (small, big) if 0 < small <= big else (0, 0)


def gathered(grid: Grid, rows: Sequence[StageRow]) -> Mixed:
    """One row for each level, with the rotation that the sheet suggests."""
    found, groups = Mixed(), list(_groups(grid, rows))
    first = min((line.number for line in grid.lines), default=0)
    titles = [text for number, text in grid.source if number < first]
    shared = [group for group in groups if isinstance(group, list) and _rotates(group)]
    game = "" if shared else _only_game(rows, titles, found.warnings)
    for group in groups:
        if isinstance(group, BreakRow):
            found.rows.append(group)
        elif group in shared:
            levelled = _with_one_ante(group)
            found.pot_limit_ante &= levelled == group
            found.rows.append(_merged(levelled, found.warnings))
        else:
            game = group[0].game or game  # a merged cell names it once for several levels
            found.rows.append(_alone(replace(group[0], game=game), found.warnings))
    if shared:
        found.rotation = _rotation(shared, titles, found.warnings)
        found.hands = game_names.hands_in(text for _, text in grid.source)
    elif _says_nothing(rows):
        found.rows = [replace(row, game="") if isinstance(row, LevelRow) else row for row in found.rows]
    return found


def _groups(grid: Grid, rows: Sequence[StageRow]) -> Iterator[BreakRow | list[LevelRow]]:
    """A level's further games repeat its number, or have none. Where nothing is numbered, they have no length."""
    numbers_at = {line.number: label(grid.cell(line, Role.LEVEL)) for line in grid.lines}
    if not any(numbers_at.values()):
        numbers_at = {row.row: row.row if row.minutes else None for row in rows}
    group: list[LevelRow] = []
    for row in rows:
        if isinstance(row, LevelRow) and group and any(numbers_at.values()):
            is_same = len({numbers_at[one.row] for one in (*group, row)} - {None}) <= 1
            is_unnumbered = None in (numbers_at[row.row], numbers_at[group[0].row])
            if is_unnumbered and _is_another_level(row, group[0]):
                is_same = False
            if is_same and all(_what(row) != _what(one) for one in group):
                group.append(row)
                continue
        if group:
            yield group
        group = [row] if isinstance(row, LevelRow) else []
        if isinstance(row, BreakRow):
            yield row
    if group:
        yield group


def _is_another_level(row: LevelRow, first: LevelRow) -> bool:
    """Whether it has both a length and bets of its own, so that its number has only been left out."""
    return (
        bool(row.minutes and first.minutes and row.small_bet and first.small_bet) and row.small_bet != first.small_bet
    )


def _what(row: LevelRow) -> tuple[str, bool]:
    return row.game, bool(row.big_blind)


def _rotates(group: list[LevelRow]) -> bool:
    row = group[0]
    has_both = bool(row.no_limit_big_blind or (row.big_blind and (row.bring_in or row.stud_ante)))
    return len(group) > 1 or len(game_names.listed(row.game)) > 1 or (has_both and not row.game)


def _only_game(rows: Sequence[StageRow], titles: list[str], warnings: list[str]) -> str:
    """Of a sheet that has no blinds, and names no game. With nothing of stud in it, the title's or the event's."""
    levels = [row for row in rows if isinstance(row, LevelRow)]
    if any(row.big_blind or row.game for row in levels):
        return ""
    if (
        not any(row.ante or row.stud_ante or row.bring_in for row in levels)
        and not variants.named(" ".join(titles)).is_stud
    ):
        return game_names.limit_game_in(titles)
    game = game_names.stud_in(titles)
    warnings.append(f"The levels have no blinds, so the game was taken to be {game}.")
    return game


def _says_nothing(rows: Sequence[StageRow]) -> bool:
    """Whether the column of games says only what an ordinary event would: "No limit", or "NLHE"."""
    levels = [row for row in rows if isinstance(row, LevelRow)]
    names = {row.game for row in levels if row.game}
    games = {variants.named(name, has_bets=any(row.small_bet for row in levels)).name for name in names}
    return games == {variants.named("NLHE").name} or (len(games) == 1 and all(map(variants.is_only_a_limit, names)))


def _alone(row: LevelRow, warnings: list[str]) -> LevelRow:
    """A level with one game keeps only what that game takes."""
    if len(row.game) > variants.LONGEST_NAME:
        raise Refusal(f"Row {row.row}: a game's name can have at most {variants.LONGEST_NAME} characters.")
    name = next(iter(game_names.listed(row.game)), row.game)
    if row.bring_in and not name:
        name = "Stud"
        warnings.append(f"Row {row.row} has a bring-in and names no game, so it was taken to be Stud.")
    game = variants.named(name, has_bets=bool(row.small_bet))
    ante = row.stud_ante or row.ante if game.is_stud else row.ante
    row = replace(row, game=game.name, ante=ante, stud_ante=0, no_limit_small_blind=0, no_limit_big_blind=0)
    if game.is_stud:
        return replace(row, small_blind=0, big_blind=0) if row.small_bet else row
    if game.is_big_bet and row.big_blind:
        return replace(row, small_bet=0, big_bet=0, bring_in=0)
    return replace(_with_blinds(row, warnings), bring_in=0) if game.is_tracked or not name else row


def _with_blinds(row: LevelRow, warnings: list[str]) -> LevelRow:
    if row.big_blind:
        return row
    said = "Where a limit game has no blinds, they were taken to be half the small bet and the small bet."
    warnings += [said] * (said not in warnings)
    return replace(row, small_blind=max(row.small_bet // 2, 1), big_blind=row.small_bet)


def _with_one_ante(group: list[LevelRow]) -> list[LevelRow]:
    """A pot-limit game that has no ante gets no-limit's, since the level holds only one."""
    limits = [{variants.named(name).limit for name in game_names.listed(row.game) or [row.game]} for row in group]
    ante = next((row.ante for row, own in zip(group, limits, strict=True) if own == {Limit.NO_LIMIT}), 0)
    return [
        replace(row, ante=ante) if own == {Limit.POT_LIMIT} and not (row.ante or row.small_bet) else row
        for row, own in zip(group, limits, strict=True)
    ]


def _merged(group: list[LevelRow], warnings: list[str]) -> LevelRow:
    minutes = next((row.minutes for row in group if row.minutes), None)
    if len(group) == 1:
        return replace(group[0], game="")
    kinds: dict[str, LevelRow] = {}
    for row in group:
        first = kinds.setdefault(_kind(row), row)
        if replace(row, row=first.row, game=first.game, minutes=first.minutes) != first:
            warnings.append(
                f"Row {row.row}: its amounts differ from row {first.row}'s, which were kept for both games."
            )
    stud, limit, big_bet = (kinds.get(kind) for kind in ("stud", "limit", "big bet"))
    limit = limit and _with_blinds(limit, warnings)
    if limit and stud and stud.small_bet != (limit.small_bet or limit.big_blind):
        warnings.append(f"Row {stud.row}: its bets differ from row {limit.row}'s, which were kept for both games.")
    if limit and limit.ante:
        warnings.append(f"Row {limit.row}: its ante was left out, since limit games with blinds rotate without one.")
    blinds, bets = limit or big_bet or group[0], next((row for row in (limit, stud) if row and row.small_bet), None)
    return LevelRow(
        row=group[0].row,
        small_blind=blinds.small_blind,
        big_blind=blinds.big_blind,
        ante=big_bet.ante if big_bet else 0,
        minutes=minutes,
        small_bet=bets.small_bet if bets else 0,
        big_bet=bets.big_bet if bets else 0,
        bring_in=stud.bring_in if stud else 0,
        stud_ante=stud.stud_ante or stud.ante if stud else 0,
        no_limit_small_blind=big_bet.small_blind if big_bet and limit else 0,
        no_limit_big_blind=big_bet.big_blind if big_bet and limit else 0,
    )


def _kind(row: LevelRow) -> str:
    kind = game_names.kind(row.game) or ("stud" if row.bring_in or not row.big_blind else "limit")
    return "big bet" if kind == "limit" and not row.small_bet and "limit" not in row.game.lower() else kind


def _rotation(shared: list[list[LevelRow]], titles: list[str], warnings: list[str]) -> tuple[str, ...]:
    fullest = max(shared, key=len)
    by_row = [game_names.listed(row.game) for row in fullest]
    in_title = game_names.mix_in(titles)
    if all(by_row):
        names = [
            variants.named(name, has_bets=bool(row.small_bet)).name
            for row, listed in zip(fullest, by_row, strict=True)
            for name in listed
        ]
        return in_title if len(in_title) > len(names) else tuple(names)
    if in_title:
        return in_title
    has_big_bet = any(row.no_limit_big_blind or (_kind(row) == "big bet" and len(fullest) > 1) for row in fullest)
    guess = "8-game" if has_big_bet else "HORSE"
    warnings.append(f"The sheet does not list the games that rotate, so they were taken to be those of {guess}.")
    return variants.MIXES[guess]
