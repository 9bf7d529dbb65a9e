"""The venue's board: today's tournaments, and the cash games."""

from dataclasses import dataclass
from datetime import timedelta

from tables.cash.screens import lists
from tables.cash.screens.lists import BoardRow
from tables.displays.screens import clock, words
from tables.displays.selectors import listing, programme
from tables.live import states
from tables.live.states import House
from tables.live.store import Reader
from tournaments.core.filters import day, hour

AHEAD = timedelta(hours=18)
NEXT_SHOWN = 3  # when nothing starts as soon as that


@dataclass(frozen=True)
class Tournament:
    code: str
    name: str
    timeline: str
    hour: str
    day: str
    terms: str
    left: str  # empty unless it is being played
    availability: str


@dataclass(frozen=True)
class Board:
    house: House
    tournaments: tuple[Tournament, ...]
    games: tuple[BoardRow, ...]


def project(read: Reader, venue_id: int) -> Board:
    listed = [one for one in read(programme.tournaments, venue_id) if one.until is None or one.until >= read.now]
    for one in listed:
        read.changes_at(one.starts_at - AHEAD, one.until)
    today = [one for one in listed if one.starts_at < read.now + AHEAD] or listed[:NEXT_SHOWN]
    tournaments = tuple(_tournament(read, one.pk) for one in today)
    return Board(read(states.house, venue_id), tournaments, lists.board_rows(read, venue_id))


def _tournament(read: Reader, event_id: int) -> Tournament:
    event, field = read(listing.listing, event_id), read(states.summary, event_id)
    return Tournament(
        code=event.code,
        name=event.name,
        timeline=read(clock.state, event_id).timeline,
        hour=hour(event.starts_at, event.house),
        day=day(event.starts_at, event.house, year=False),
        terms=f"{event.game_name} · {words.price(event)}",
        left=f"{field.left:,} of {field.entries:,} left" if event.is_running else "",
        availability=words.availability(event, field),
    )
