"""An event's tables and who sits where, for the floor and its map. Nothing here changes from hand to hand."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules_engine.room import merging
from rules_engine.room.seating import Table
from tables.live import rows, states
from tables.live.store import Reader
from tables.models import EventRoom, Tablet
from tables.seating.selectors import loans
from tables.seating.selectors import room as seats
from tables.seating.selectors.loans import Loan
from tables.seating.selectors.room import RoomView
from tournaments.core import sources


@dataclass(frozen=True)
class Room:
    loans: Mapping[int, Loan]  # by number, in break order, with no buttons
    tables: Mapping[int, Table]  # the same as the engine sees them

    @property
    def in_play(self) -> list[Loan]:
        return [loan for loan in self.loans.values() if loan.is_open]


class Settings(NamedTuple):
    """Columns of an `EventRoom`."""

    table_size: int
    keep_open: int
    auto_accept: bool
    seed: int
    dismissed: str
    clock_stands: bool
    break_taken: int | None
    bubble_declined: int
    most_players: int
    redrawn_at: tuple[int, ...]


def room(read: Reader, event_id: int) -> Room:
    read.watch(sources.everything(event_id), sources.room(event_id))
    found = [loan._replace(positions=None, button_at=None) for loan in loans.of_event(event_id).values()]
    players, locked, dealers = seats.sitting(event_id)
    tables = {
        loan.number: Table(
            loan.number,
            loan.size,
            players[loan.pk],
            blocked=loan.blocked,
            locked=frozenset(locked[loan.pk]),
            button_known=not loan.button_wanted,
            dealers=frozenset(dealers[loan.pk]),
            vacated=loan.vacated,
        )
        for loan in found
    }
    return Room({loan.number: loan for loan in found}, tables)


def settings(read: Reader, event_id: int) -> Settings:
    read.watch(sources.everything(event_id), sources.room(event_id))
    stored = Settings(*EventRoom.objects.values_list(*Settings._fields).get(pk=event_id))
    return stored._replace(redrawn_at=tuple(stored.redrawn_at))


def lent(read: Reader, event_id: int) -> frozenset[int]:
    """The numbers of the tables that another event has open."""
    venue_id = rows.terms(read, event_id).venue_id
    read.watch(sources.loans(venue_id))
    return frozenset(seats.lent(venue_id, event_id))


def paired(read: Reader, venue_id: int) -> frozenset[int]:
    """The ids of the physical tables that have a tablet."""
    read.watch(sources.loans(venue_id))
    return frozenset(Tablet.objects.filter(table__venue=venue_id).values_list("table__pk", flat=True))


def view(read: Reader, event_id: int) -> RoomView:
    """For a loader to ask what the services ask of `room.view`. It has no buttons, and no loans."""
    event = copy(rows.terms(read, event_id))
    event.room = EventRoom(**read(settings, event_id)._asdict())
    state, rules = read(room, event_id), event.rulebook
    tables = dict(state.tables)
    for number, loan in state.loans.items():
        if loan.halted_at:
            overdue_at = merging.overdue_at(loan.halted_at, read(states.level, event_id).minutes, rules.seating)
            tables[number] = replace(tables[number], overdue=overdue_at is not None and overdue_at <= read.now)
    arriving = rules.money.seat_on_payment and not event.is_running and read.now < event.starts_at
    return RoomView(event, {}, tables, set(read(lent, event_id)), arriving)
