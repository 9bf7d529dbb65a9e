"""The floor's decisions about its players: who is out, who is to be seated, and who has not paid."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from tables.dealer.screens.parts import Button
from tables.floor.selectors import entrants
from tables.floor.selectors.entrants import Claim, Entrant
from tables.floor.selectors.floor import MOST_LISTED
from tables.floor.selectors.names import Named
from tables.floor.selectors.terms import Terms
from tables.live import states
from tables.live.store import Reader
from tables.reports.screens.floor import Asked, asked, phones
from tables.reports.selectors.states import Claimed
from tournaments.core.controls import tap
from tournaments.entries.selectors.field import Field


class Lapsing(NamedTuple):
    total: int
    names: str
    at: datetime


@dataclass(frozen=True)
class ToSeat:
    first: tuple[tuple[Entrant, Button | None], ...]
    more: int
    is_full: bool


class Owing(NamedTuple):
    total: int
    names: str
    cents: int


@dataclass(frozen=True)
class Players:
    reports: tuple[Asked, ...] = ()
    phones: tuple[Claimed, ...] = ()
    claims: tuple[Claim, ...] = ()  # the desk's
    lapsing: Lapsing | None = None
    to_seat: ToSeat | None = None
    owing: Owing | None = None
    last_in: Named | None = None


def players(read: Reader, event: Terms) -> Players:
    if event.is_over:
        return Players(phones=phones(read, event))
    field = read(states.summary, event.pk)
    reports, claims = asked(read, event), read(entrants.claims, event.pk) if event.has_seats else ()
    is_decided = event.is_running and field.left == 1 and not event.flight
    return Players(
        reports=reports,
        phones=phones(read, event),
        claims=tuple(claim for claim in claims if all(one.entry_id != claim.entry_id for one in reports)),
        lapsing=_lapsing(read, event),
        to_seat=_to_seat(read, event, field),
        owing=_owing(read, event, field),
        last_in=read(entrants.first_in_play, event.pk) if is_decided else None,
    )


def _lapsing(read: Reader, event: Terms) -> Lapsing | None:
    if event.lapse_due_at is None or not (lapsing := read(entrants.lapsing, event.pk)):
        return None
    return Lapsing(len(lapsing), _some_of(lapsing[:MOST_LISTED], len(lapsing)), event.lapse_due_at)


def _to_seat(read: Reader, event: Terms, field: Field) -> ToSeat | None:
    if not event.has_seats or field.holding <= field.left:
        return None
    has_room = read(entrants.has_open_seat, event.pk)
    first = tuple((one, _admit(event, one) if has_room else None) for one in read(entrants.to_seat, event.pk))
    return ToSeat(first, max(0, field.holding - field.left - MOST_LISTED), is_full=not has_room)


def _admit(event: Terms, one: Entrant) -> Button:
    if event.price and not one.paid:
        label = f"Take {event.house.money(event.price)} and seat"
        return Button(label, tap("admit", event.code, entry=one.pk, paid=1), style="for-desk")
    return Button("Seat", tap("admit", event.code, entry=one.pk), style="for-desk")


def _owing(read: Reader, event: Terms, field: Field) -> Owing | None:
    if not (event.is_running and field.owing):
        return None
    return Owing(field.owing, _some_of(read(entrants.owers, event.pk), field.owing), field.owing * event.price)


def _some_of(named: Sequence[Named], total: int) -> str:
    return ", ".join(one.name for one in named) + " and more" * (total > len(named))
