"""The page for playing again, and what a box of names shows of itself."""

import re
from datetime import datetime
from typing import TypedDict

from django.forms import BaseForm

from tables.setup.selectors.regulars import Regular, regulars
from tournaments.core.names import search_form
from tournaments.core.screens.forms import FormPage
from tournaments.days.selectors import days
from tournaments.events.repeats import LATE_START
from tournaments.events.selectors.events import later_nights
from tournaments.imports.grid import Reading
from tournaments.imports.selectors.listed import Listed
from tournaments.models import Event

MOST_NAMES_SHOWN = 60
MOST_REMARKS = 5
_WORD = re.compile(r"[^\W\d_]+")


class AgainPage(FormPage):
    next_night: Event | None  # of its series, which needs only its players
    came: list[Regular]
    others: list[Regular]
    has_flights: bool
    now: str  # for the date's box


class NamesRead(TypedDict):
    count: int
    names: list[str]
    unshown: int
    remarks: list[str]


def again_page(event: Event, form: BaseForm, now: datetime) -> AgainPage:
    has_flights = bool(event.tournament_id) and days.of_tournament(event.tournament_id or 0)[0].day.is_flight
    came, others = ([], []) if has_flights else regulars(event, now)
    return AgainPage(
        form=form,
        next_night=later_nights(event).filter(starts_at__gt=now - LATE_START).first(),
        came=came,
        others=others,
        has_flights=has_flights,
        now=f"{now.astimezone(event.venue.zone):%Y-%m-%dT%H:%M}",
    )


def names_read(typed: str, reading: Reading[Listed]) -> NamesRead:
    names = [row.name for row in reading.rows if not (row.repeats and row.usually_same) and not row.is_erased]
    shown = names[:MOST_NAMES_SHOWN]
    remarks = [remark for row in reading.rows if (remark := _remark(row))]
    if unread := _unread(typed, reading.rows):
        some = ", ".join(unread[:MOST_REMARKS]) + ", and more" * (len(unread) > MOST_REMARKS)
        remarks.insert(0, f"Left out: {some}. Put each player on a line of their own.")
    return NamesRead(count=len(names), names=shown, unshown=len(names) - len(shown), remarks=remarks[:MOST_REMARKS])


def _unread(typed: str, rows: list[Listed]) -> list[str]:
    """The lines and cells that went into nobody's name or address, such as those that were taken for headings."""
    used = {word for row in rows for word in _WORD.findall(search_form(f"{row.name} {row.email}"))}
    pieces = dict.fromkeys(piece.strip() for piece in re.split(r"[\n,;\t]", typed))
    return [piece for piece in pieces if (words := _WORD.findall(search_form(piece))) and used.isdisjoint(words)]


def _remark(row: Listed) -> str:
    if row.is_erased:
        return f"A player called {row.name} was erased, so that name is left out."
    if row.repeats and row.usually_same:
        return f"{row.name} is there twice, and gets one entry."
    if row.match and not row.usually_same:
        return f"{row.name} will be a new player. If you mean {row.match.name}, spell it that way."
    return f"{row.name} is your player {row.match.name}." if row.match and row.match.how == "earlier name" else ""
