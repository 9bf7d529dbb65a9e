"""The open cash games, on a phone and on the venue's board."""

from dataclasses import dataclass

from django.template.defaultfilters import pluralize

from tables.cash.selectors import lists
from tables.cash.selectors.lists import Game
from tables.displays.selectors import programme
from tables.live.store import Reader

NAMES_SHOWN, NAMES_AMONG_MANY = 10, 3
FEW_GAMES = 2  # whose lists leave room for the rest of the board
TABLES_NUMBERED = 4


@dataclass(frozen=True)
class Joinable:
    code: str
    name: str
    availability: str
    style: str
    terms: str


@dataclass(frozen=True)
class Lists:
    games: tuple[Joinable, ...]


@dataclass(frozen=True)
class Names:
    called: tuple[str, ...]
    waiting: tuple[str, ...]
    more: int


@dataclass(frozen=True)
class BoardRow:
    code: str
    stake: str
    game_name: str
    tables: str
    is_played: bool
    availability: str
    names: Names | None


def project(read: Reader, venue_id: int) -> Lists:
    return Lists(tuple(map(_joinable, _games(read, venue_id))))


def board_rows(read: Reader, venue_id: int) -> tuple[BoardRow, ...]:
    games = _games(read, venue_id)
    return tuple(_board_row(game, NAMES_SHOWN if len(games) <= FEW_GAMES else NAMES_AMONG_MANY) for game in games)


def availability(waiting: int, open_seats: int, *, has_tables: bool) -> str:
    if waiting:
        return f"{waiting} waiting"
    if open_seats:
        return f"{open_seats} seat{pluralize(open_seats)} open"
    return "Full" if has_tables else "Taking names"


def _games(read: Reader, venue_id: int) -> list[Game]:
    return [read(lists.game, one.pk) for one in read(programme.cash_games, venue_id)]


def _joinable(game: Game) -> Joinable:
    least, most = map(game.house.worth, game.buy_in)
    terms = f"{game.playing} playing · buy in for {least} to {most}"
    return Joinable(game.code, game.name, game_availability(game), "good" if game.open_seats else "warn", terms)


def _board_row(game: Game, most: int) -> BoardRow:
    names = Names(game.called[:NAMES_SHOWN], game.waiting[:most], len(game.waiting[most:]))
    return BoardRow(
        code=game.code,
        stake=stake(game),
        game_name=game.game_name,
        tables=f"{tables(game)} · {game.playing} playing" if game.tables else tables(game),
        is_played=bool(game.playing),
        availability=game_availability(game),
        names=names if game.called or game.waiting else None,
    )


def game_availability(game: Game) -> str:
    return availability(len(game.waiting), game.open_seats, has_tables=bool(game.tables))


def stake(game: Game) -> str:
    return f"{game.house.worth(game.stake.low)}\N{EN DASH}{game.house.worth(game.stake.high)}"


def tables(game: Game) -> str:
    if len(game.tables) > TABLES_NUMBERED:
        return f"{len(game.tables)} tables"
    return f"Table{pluralize(len(game.tables))} {', '.join(map(str, game.tables))}" if game.tables else "No table yet"
