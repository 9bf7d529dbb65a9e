"""Importing a list of players, into the organisation or into an event."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from tournaments.core import access
from tournaments.core.change import Change, EventChange
from tournaments.core.names import search_form
from tournaments.core.views.declaring import reads
from tournaments.core.views.taps import get_or_post
from tournaments.imports import inputs
from tournaments.imports.grid import Grid, Kind, Reading
from tournaments.imports.services import player_imports
from tournaments.imports.services.player_imports import Listed
from tournaments.imports.views import importing
from tournaments.models import Power, Venue
from tournaments.tokens import fingerprint


@dataclass(frozen=True)
class Question:
    """Whether a row is the person that it looks like.

    `about` goes to the browser and back beside the answer. It tells an answer that was given from one that was only
    offered, and finds the row again when a column has changed its name, or a corrected file its number.
    """

    row: Listed
    same: bool
    about: str


@reads(inputs.Step, inputs.SamePeople)
@get_or_post
def import_list(request: HttpRequest, code: str) -> HttpResponse:
    venue, director = access.venue_for(request, code, Power.DIRECT)
    hint, done = "A player on each row. Only names and email addresses are kept.", reverse("players", args=[code])
    spec = importing.Import(
        Kind.PLAYERS, "Import players", hint, "imports/players.html", _add_rows, done, reader(venue)
    )
    return importing.screen(request, director, spec)


def reader(venue: Venue) -> Callable[[Grid], Reading[Listed]]:
    return partial(player_imports.read, venue.organisation_id)


def _add_rows(change: Change, reading: Reading[Listed], sent: inputs.SamePeople) -> str:
    return player_imports.add(change, reading.rows, _answers(reading, sent))


def register_rows(change: EventChange, reading: Reading[Listed], sent: inputs.SamePeople) -> str:
    return player_imports.register(change, reading.rows, _answers(reading, sent))


def questions(rows: Sequence[Listed], sent: inputs.SamePeople) -> Iterator[Question]:
    """One for each row, answered as the form has it."""
    given: dict[str, bool | None] = {}
    for number, same in sent.same.items():
        if same is not None:
            offered, *marks = sent.about.get(number, "").split(":")
            for mark in marks or [number]:  # what is on show comes first in the form, and is the latest word
                given.setdefault(mark, None if offered == str(int(same)) else same)
    seen: Counter[object] = Counter()
    for row in rows:
        facts = (row.cells, search_form(row.name))
        marks = [fingerprint(fact, seen[fact]) for fact in facts]
        seen.update(facts)
        answer = next((given[mark] for mark in (*marks, str(row.row)) if mark in given), None)
        same = row.usually_same if answer is None else answer
        yield Question(row, same, ":".join([str(int(same if answer is None else not same)), *marks]))


def _answers(reading: Reading[Listed], sent: inputs.SamePeople) -> dict[int, bool]:
    return {question.row.row: question.same for question in questions(reading.rows, sent)}
