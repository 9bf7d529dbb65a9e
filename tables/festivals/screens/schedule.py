"""The public page of a festival, or of one tournament's days: the schedule by date, and the results."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from tables.displays.screens import words
from tables.displays.screens.lobby_results import Placed
from tables.displays.selectors import days, finishes, listing, lobby, winners
from tables.displays.selectors.listing import Listing
from tables.festivals import selectors
from tables.festivals.screens.fixtures import Fixture, Link, fixture
from tables.live import states
from tables.live.states import House
from tables.live.store import Reader
from tournaments.core.filters import Zoned, day, ordinal
from tournaments.models import Event

PLACES_SHOWN = 3


class Date(NamedTuple):
    heading: str
    fixtures: tuple[Fixture, ...]


@dataclass(frozen=True)
class Outcome:
    code: str
    name: str
    totals: str
    places: tuple[Placed, ...]


@dataclass(frozen=True)
class Schedule:
    name: str
    house: House | None = None  # until a festival is deleted
    description: str = ""
    span: str = ""
    figures: tuple[tuple[str, str], ...] = ()
    playing: tuple[Fixture, ...] = ()
    drawn: tuple[Link, ...] = ()
    dates: tuple[Date, ...] = ()
    results: tuple[Outcome, ...] = ()  # the latest first


def of_festival(read: Reader, festival_id: int) -> Schedule:
    if (found := read(selectors.programme, festival_id)) is None:
        return Schedule("This festival has been taken down")
    return _schedule(read, read(states.house, found.venue_id), found.name, found.description, found.events)


def of_tournament(read: Reader, event_id: int) -> Schedule:
    """Of any one of its days."""
    event, plan = read(listing.listing, event_id), read(days.plan, event_id)
    event_ids = [*(one.pk for one in plan.days), *plan.cancelled] if plan else [event_id]
    return _schedule(read, event.house, (plan or event).name, "", event_ids)


def dates(moments: Sequence[datetime], venue: Zoned) -> str:
    first, last = min(moments), max(moments)
    if day(first, venue) == day(last, venue):
        return day(first, venue)
    is_one_year = first.astimezone(venue.zone).year == last.astimezone(venue.zone).year
    return f"{day(first, venue, year=not is_one_year)} \N{EN DASH} {day(last, venue)}"


def _schedule(read: Reader, house: House, name: str, description: str, event_ids: Sequence[int]) -> Schedule:
    events = sorted((read(listing.listing, pk) for pk in event_ids), key=lambda one: (one.starts_at, one.name, one.pk))
    standing = [one for one in events if one.status != Event.Status.CANCELLED]
    by_date = tuple(
        Date(f"{date:%A} {date.day} {date:%B}", tuple(fixture(read, one.pk) for one in same))
        for date, same in groupby(events, key=lambda one: one.starts_at.astimezone(house.zone).date())
    )
    return Schedule(
        house=house,
        name=name,
        description=description,
        span=dates([one.starts_at for one in standing], house) if standing else "",
        figures=_figures(read, house, standing),
        playing=tuple(one for date in by_date for one in date.fixtures if one.timeline),
        drawn=tuple(Link(one.name, "public-draw", one.code) for one in standing if one.bags_are_drawn),
        dates=by_date,
        results=tuple(_outcome(read, one) for one in reversed(events) if one.status == Event.Status.FINISHED),
    )


def _figures(read: Reader, house: House, events: list[Listing]) -> tuple[tuple[str, str], ...]:
    """A tournament counts once, by its last day. A satellite's seats are counted in the pools that they enter."""
    last_days = [one for one in events if (plan := read(days.plan, one.pk)) is None or plan.today in plan.days[-1:]]
    guaranteed = sum(read(lobby.stakes, one.pk).guarantee for one in last_days)
    entries = sum(_entries(read, one) for one in last_days)
    fields = [read(states.summary, one.pk) for one in last_days]
    prizes = sum(field.pool - sum(field.prizes[: field.seats]) for field in fields) if entries else 0
    figures = {
        "Events": f"{len(last_days):,}" if len(last_days) > 1 else "",
        "Guaranteed": house.money(guaranteed) if guaranteed else "",
        "Entries": f"{entries:,}" if entries else "",
        "In prizes": house.money(prizes) if prizes > guaranteed else "",
    }
    return tuple((label, value) for label, value in figures.items() if value)


def _entries(read: Reader, event: Listing) -> int:
    if read(days.plan, event.pk):
        return read(days.tally, event.pk).entries
    field = read(states.summary, event.pk)
    return field.entries if event.has_started else field.holding


def _outcome(read: Reader, event: Listing) -> Outcome:
    field, finished = read(states.summary, event.pk), read(finishes.finishes, event.pk)
    names = read(winners.down_to, event.pk, PLACES_SHOWN)
    best = sorted(names.keys() & finished.keys(), key=lambda pk: (finished[pk].place, pk))[:PLACES_SHOWN]
    totals = [words.counted(field.entries, "entry", "entries")]
    totals += [f"{event.house.money(field.pool)} in prizes"] * bool(field.pool)
    totals += [f"{words.counted(field.seats, 'seat')} won"] * bool(field.seats)
    places = (Placed("=" * finished[pk].tied + ordinal(finished[pk].place), names[pk], finished[pk]) for pk in best)
    return Outcome(event.code, (read(days.plan, event.pk) or event).name, " · ".join(totals), tuple(places))
