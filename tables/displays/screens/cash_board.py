"""A card room's board: a column for each cash game, with its tables, its open seats and its list."""

from dataclasses import dataclass
from math import ceil

from tables.cash.screens import lists as list_words
from tables.cash.selectors import lists
from tables.cash.selectors.lists import Game
from tables.displays.screens import event_list, waitlist, words
from tables.displays.screens.waitlist import Called
from tables.displays.selectors import programme
from tables.live import states
from tables.live.states import House
from tables.live.store import Reader

MOST_ON_A_PAGE = 12
MOST_ACROSS, MOST_ACROSS_UPRIGHT = 6, 3
# Up to so many games on a page: the style, and the least and greatest height in rems of a name's row.
SIZES = ((1, "one-game", "6 11"), (3, "few-games", "5 7"), (6, "some-games", "4.2 5"), (12, "many-games", "3.9 4.2"))


@dataclass(frozen=True)
class Column:
    code: str
    stake: str
    game_name: str
    buy_in: str
    tables: str
    availability: str
    has_open_seat: bool
    called: tuple[Called, ...]
    waiting: tuple[str, ...]
    name_room: int


@dataclass(frozen=True)
class CashBoard:
    house: House
    totals: str
    pages: tuple[tuple[Column, ...], ...] = ()
    across: int = 1
    across_upright: int = 1
    style: str = ""
    heights: str = ""


def project(read: Reader, venue_id: int) -> CashBoard:
    house = read(states.house, venue_id)
    games = {one.pk: read(lists.game, one.pk) for one in read(programme.cash_games, venue_id)}
    if not games:
        return CashBoard(house, "")
    columns = [_column(read, pk, games[pk]) for pk in sorted(games, key=lambda pk: _order(games[pk]))]
    each = _evenly(len(columns), MOST_ON_A_PAGE)
    style, heights = next(size for most, *size in SIZES if each <= most)
    tables, playing = sum(len(game.tables) for game in games.values()), sum(game.playing for game in games.values())
    return CashBoard(
        house,
        totals=f"{words.counted(tables, 'table')} · {playing:,} playing",
        pages=tuple(tuple(columns[first : first + each]) for first in range(0, len(columns), each)),
        across=_evenly(each, MOST_ACROSS),
        across_upright=min(ceil(each / 2), MOST_ACROSS_UPRIGHT),
        style=style,
        heights=heights,
    )


def _order(game: Game) -> tuple[str, int, int]:
    """A column keeps its place as tables open and close, so that players know where to look."""
    return game.game_name, game.stake.high, game.stake.low


def _evenly(count: int, most: int) -> int:
    """How many go in each of the fewest equal groups."""
    return ceil(count / ceil(count / most))


def _column(read: Reader, event_id: int, game: Game) -> Column:
    least, most = map(game.house.worth, game.buy_in)
    called = waitlist.called(read, event_id, is_running=True)
    return Column(
        code=game.code,
        stake=list_words.stake(game),
        game_name=game.game_name,
        buy_in=f"Buy in {least} to {most}",
        tables=list_words.tables(game),
        availability=list_words.game_availability(game),
        has_open_seat=bool(game.open_seats and not game.waiting),
        called=called,
        waiting=game.waiting,
        name_room=event_list.room_for([*game.waiting, *(one.name for one in called)]),
    )
