"""The rest of the floor's screen: a card for each table, the waitlist and the log.

A card is plain values, so that the template can keep its HTML for as long as they stay the same.
"""

from collections import defaultdict
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, QuerySet

from tables.floor.selectors.floor import MOST_LISTED
from tables.history.selectors import log
from tables.models import Seat, Tablet
from tables.seating.selectors import layout, room
from tournaments.entries.selectors import field
from tournaments.models import Event

MOST_TABLES_NAMED = 30  # a larger map shows counts, and names when a table is opened
RECENT_LOG = 12


class Sitter(NamedTuple):
    entry_id: int
    name: str
    presence: str
    deals: bool
    locked: bool
    in_another_hand: bool
    chips: int | None  # if they have been counted


class Place(NamedTuple):
    number: int
    blocked: bool
    button: bool
    blind: str
    sitter: Sitter | None


class Card(NamedTuple):
    number: int
    size: int
    players: int
    halted: bool
    breaks_next: bool
    in_action_mode: bool
    has_tablet: bool
    lent: bool
    places: list[Place]


def overview(event: Event, now: datetime) -> dict[str, Any]:
    view, summary = room.view(event, now), field.summary(event)
    cards = _cards(view)
    return {
        "field": summary,
        "tables": [card for card in cards if view.rows[card.number].is_open],
        "spares": [card for card in cards if not view.rows[card.number].is_open],
        "waitlist": field.waitlist(event)[:MOST_LISTED] if summary.waiting else [],
        "log": log.lines(log.newest_first(event).exclude(action__in=log.ROUTINE)[:RECENT_LOG]),
    }


def _seated(event_id: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(table__event=event_id).select_related("entry__player")
    of_entry = (f"entry__{name}" for name in ("namesake", "chips", "counted_at", "player__name"))
    return seats.only("table", "number", "presence", "deals", "locked", *of_entry).annotate(dealt_at=F("hand__table"))


def _cards(view: room.RoomView) -> list[Card]:
    playing = [number for number, row in view.rows.items() if row.is_open]
    seats: dict[int, list[Seat]] = defaultdict(list)
    for seat in _seated(view.event.pk) if len(playing) <= MOST_TABLES_NAMED else []:
        seats[seat.table_id].append(seat)
    paired = set(Tablet.objects.filter(table__venue=view.event.venue_id).values_list("table", flat=True))
    return [
        Card(
            number=number,
            size=row.size,
            players=len(view.tables[number].players),
            halted=bool(row.held or row.halted),
            breaks_next=len(playing) > 1 and number == playing[0],
            in_action_mode=row.in_action_mode,
            has_tablet=row.table_id in paired,
            lent=number in view.lent,
            places=[*map(_place, layout.chairs(row, seats[row.pk]))] if seats[row.pk] else [],
        )
        for number, row in sorted(view.rows.items())
    ]


def _place(chair: layout.Chair[Seat]) -> Place:
    return Place(chair.number, chair.blocked, chair.button, chair.blind, _sitter(chair.seat) if chair.seat else None)


def _sitter(seat: Seat) -> Sitter:
    entry, elsewhere = seat.entry, vars(seat)["dealt_at"] not in (None, seat.table_id)
    chips = entry.chips if entry.counted_at else None
    return Sitter(entry.pk, entry.name, seat.presence, seat.deals, seat.locked, elsewhere, chips)
