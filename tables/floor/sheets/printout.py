"""All that is needed to carry on with paper."""

from datetime import datetime
from typing import NamedTuple, TypedDict

from tables.floor.sheets.clock import stage_words
from tables.floor.sheets.table import chairs_at
from tables.models import Seat
from tables.seating.selectors import layout
from tournaments.entries.selectors import field
from tournaments.models import Entry, Event
from tournaments.results.selectors import finishers


class PrintedChair(NamedTuple):
    number: int
    name: str
    is_unpaid: bool
    chips: int | None  # once they have been counted
    has_button: bool


class Printout(TypedDict):
    now: datetime
    field: field.Field
    stage: str
    minutes_left: int
    prizes: list[str]
    tables: list[tuple[int, list[PrintedChair]]]
    unseated: list[Entry]
    waitlist: list[Entry]
    results: list[finishers.Result]
    is_empty: bool


def printout_context(event: Event, now: datetime) -> Printout:
    summary, reading = field.summary(event), event.clock.at(now)
    tables = [
        (table.number, [_printed(event, chair) for chair in chairs_at(table)])
        for table in event.tables.filter(is_open=True).order_by("number")
    ]
    unseated, results = list(field.unseated(event)), finishers.results(event, summary)
    return Printout(
        now=now,
        field=summary,
        stage=stage_words(event, reading.stage),
        minutes_left=round(reading.remaining.total_seconds() / 60),
        prizes=["a seat"] * summary.seats + [event.venue.money(cents) for cents in summary.prizes[summary.seats :]],
        tables=tables,
        unseated=unseated,
        waitlist=list(field.waitlist(event)),
        results=results,
        is_empty=not (tables or unseated or results),
    )


def _printed(event: Event, chair: layout.Chair[Seat]) -> PrintedChair:
    if chair.seat is None:
        return PrintedChair(chair.number, "(blocked)" if chair.blocked else "", False, None, chair.button)
    entry = chair.seat.entry
    chips = entry.chips if entry.counted_at else None
    return PrintedChair(chair.number, entry.name, bool(event.price) and not entry.paid, chips, chair.button)
