"""What a venue is playing, and what is to come."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice

from django.urls import reverse

from tables.cash.screens import lists
from tables.displays.screens import words
from tables.displays.screens.event_list import Message
from tables.displays.selectors import listing, programme
from tables.displays.selectors.listing import Listing
from tables.embeds import selectors
from tables.embeds.inputs import Options
from tables.embeds.screens.frame import Frame
from tables.live import states
from tables.live.store import Reader
from tournaments.core.filters import day, hour

NIGHTS_OFF_KEPT = timedelta(hours=1)  # they come into view, and pass, by time alone


@dataclass(frozen=True)
class Row:
    address: str
    day: str
    hour: str
    name: str
    terms: str
    availability: str
    is_playing: bool


@dataclass(frozen=True)
class Schedule:
    frame: Frame
    notes: tuple[str, ...]
    rows: tuple[Row, ...]


def of_venue(read: Reader, code: str, options: Options) -> Schedule:
    house = read(states.house, selectors.venue_named(code))
    cash_lists = reverse("cash-lists", args=[code])
    rows = [_row(read, event) for event in islice(ahead(read, house.pk), options.most_rows)]
    rows += [
        Row(cash_lists, "Cash", game.stake, game.game_name, game.tables, game.availability, game.is_played)
        for game in lists.board_rows(read, house.pk)
    ]
    rows.sort(key=lambda row: (not row.is_playing, row.address != cash_lists))  # a list is for now, not next week
    read.changes_at(read.now + NIGHTS_OFF_KEPT)
    notes = (f"{name} is off on {day(at, house, year=False)}." for name, at in read(selectors.nights_off, house.pk))
    message = None if rows else Message("No event is planned yet", "Look again soon.")
    frame = Frame(house.name, "What’s on", reverse("events", args=[code]), "All events", message)
    return Schedule(frame, tuple(notes), tuple(rows[: options.most_rows]))


def ahead(read: Reader, venue_id: int) -> Iterator[Listing]:
    """The tournaments that are not over, soonest first. Each is read only when it is reached."""
    for listed in read(programme.tournaments, venue_id):
        read.changes_at(listed.until)
        if not (event := read(listing.listing, listed.pk)).is_over:
            yield event


def _row(read: Reader, event: Listing) -> Row:
    return Row(
        address=reverse("play", args=[event.code]),
        day=day(event.starts_at, event.house, year=False),
        hour=hour(event.starts_at, event.house),
        name=event.name,
        terms=f"{event.game_name} · {words.price(event)}",
        availability=words.availability(event, read(states.summary, event.pk)),
        is_playing=event.is_running,
    )
