"""What a phone that is nobody's shows of the listed players, and of its request to be one of them."""

from datetime import datetime
from typing import NamedTuple

from tables.models import Seat
from tables.reports.selectors import claims
from tables.reports.selectors.reports import Status
from tournaments.core.names import search_form
from tournaments.models import Entry, Event
from tournaments.publicity.selectors import naming_of

_OUTCOMES = {Status.DECLINED: "was declined", Status.UNDONE: "was approved, and then undone"}


class Claiming(NamedTuple):
    waiting_as: str
    answer: str
    has_choices: bool


class Pick(NamedTuple):
    pk: int
    name: str
    spot: str  # where they sit, which tells people apart when names are shortened


def picks(event: Event, entries: list[Entry]) -> list[Pick]:
    """Other players for a phone to choose among, by name."""
    if not entries or not (naming := naming_of(event)).choices.shortens:
        return [Pick(entry.pk, entry.name, "") for entry in entries]
    seats = Seat.objects.filter(entry__event=event).values_list("entry", "table__number", "number")
    spots = {pk: f"Table {table}, seat {seat}" for pk, table, seat in seats}
    worded = (Pick(entry.pk, naming.of(entry.name), spots.get(entry.pk, "")) for entry in entries)
    return sorted(worded, key=lambda one: search_form(one.name))


def claiming(event: Event, token: str, now: datetime) -> Claiming:
    claim = claims.latest(event, token)
    if claim and claims.is_to_answer(claim):
        return Claiming(naming_of(event).of(claim.entry.name), "", has_choices=False)
    answer = ""
    if claim and claim.status != Status.WITHDRAWN and not claim.entry.player.erased:
        outcome = _OUTCOMES.get(Status(claim.status), "no longer applies")
        answer = f"Your request to be {naming_of(event).of(claim.entry.name)} {outcome}. Please speak to the floor."
    return Claiming("", answer, claims.without_phones(event, now).exists())
