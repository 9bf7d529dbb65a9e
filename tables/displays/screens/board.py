"""The venue's board: what is being played, then what is to come, then what has finished."""

from dataclasses import dataclass, replace
from datetime import timedelta

from django.template.defaultfilters import pluralize

from tables.cash.screens import lists
from tables.cash.screens.lists import BoardRow
from tables.displays.screens import clock, day_words, words
from tables.displays.selectors import bags, days, listing, programme, winners
from tables.displays.selectors.listing import Listing
from tables.live import states
from tables.live.states import House
from tables.live.store import Reader
from tournaments.core.filters import day, hour

AHEAD = timedelta(hours=18)
NEXT_SHOWN = 3  # when nothing starts as soon as that
FEW_ROWS = 3  # which fit in large type


@dataclass(frozen=True)
class Tournament:
    code: str
    name: str
    hour: str
    day: str
    terms: str
    timeline: str = ""  # only while it is being played
    paused: str = ""
    headline: str = ""  # in place of the clock
    detail: str = ""


@dataclass(frozen=True)
class Part:
    style: str
    tournaments: tuple[Tournament, ...]
    games: tuple[BoardRow, ...] = ()


@dataclass(frozen=True)
class Board:
    house: House
    parts: tuple[Part, ...]  # those that have rows
    style: str


def project(read: Reader, venue_id: int) -> Board:
    house, games = read(states.house, venue_id), lists.board_rows(read, venue_id)
    listed = [one for one in read(programme.tournaments, venue_id) if one.until is None or one.until >= read.now]
    for one in listed:
        read.changes_at(one.starts_at - AHEAD, one.until)
    today = [read(listing.listing, one.pk) for one in listed if one.until is None or one.starts_at < read.now + AHEAD]
    running, finished = [one for one in today if one.is_running], [one for one in today if one.is_over]
    coming = [one for one in today if not (one.is_running or one.is_over)]
    if not (running or coming):
        later = [one for one in listed if one.starts_at >= read.now + AHEAD]
        coming = [one for one in (read(listing.listing, one.pk) for one in later[:NEXT_SHOWN]) if not one.is_over]
    parts = (
        Part("running", _rows(read, running), tuple(game for game in games if game.is_played)),
        Part("coming", _rows(read, coming), tuple(game for game in games if not game.is_played)),
        Part("finished", _rows(read, finished[::-1])),
    )
    rows = sum(len(part.tournaments) + len(part.games) for part in parts)
    style = "few-rows" if rows <= FEW_ROWS else ""
    return Board(house, tuple(part for part in parts if part.tournaments or part.games), style)


def _rows(read: Reader, events: list[Listing]) -> tuple[Tournament, ...]:
    return tuple(_tournament(read, event) for event in events)


def _tournament(read: Reader, event: Listing) -> Tournament:
    field, house = read(states.summary, event.pk), event.house
    row = Tournament(
        code=event.code,
        name=event.name,
        hour=hour(event.starts_at, house),
        day=day(event.starts_at, house, year=False),
        terms=f"{event.game_name} · {words.price(event)}",
    )
    if event.is_running:
        detail = f"{field.left:,} of {field.entries:,} left · {words.availability(event, field)}"
        paused = read(clock.why_standing, event.pk).lower() or "paused"
        return replace(row, timeline=read(clock.state, event.pk).timeline, paused=paused, detail=detail)
    if event.is_bagged and (plan := read(days.plan, event.pk)):
        through = read(bags.sealed, event.pk).players
        leaders = [one.name for one in through if one.rank == 1]
        headline = f"{leaders[0]} leads" if len(leaders) == 1 else "Bagged"
        return replace(row, headline=headline, detail=f"{len(through):,} through · {day_words.resumes(plan, house)}")
    if event.is_over:
        firsts, entries = read(winners.firsts, event.pk), words.counted(field.entries, "entry", "entries")
        detail = f"Winner{pluralize(firsts)} · {entries}" if firsts else entries
        return replace(row, headline=words.winners(firsts) or "Finished", detail=detail)
    registered = f"{field.holding:,} registered" if field.holding else ""
    return replace(row, headline=words.availability(event, field), detail=registered)
