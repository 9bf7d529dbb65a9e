"""One of an event's tables: finding, opening, closing, halting it and blocking its seats."""

from collections.abc import Iterable
from typing import Any

from rules_engine.errors import Code, Refusal
from rules_engine.room.seating import MIN_SEATS
from tables.models import EventTable
from tournaments.core.change import Change, EventChange, lock
from tournaments.entries.services.entries import require_not_over
from tournaments.models import Action, Event, Venue, sql

_NUMBERED = sql.Select(EventTable, "event_id = %s AND number = %s")


def numbered(change: EventChange, number: int) -> EventTable:
    table = _NUMBERED.first(change.event.pk, number)
    if table is None:
        raise Refusal(f"This event has no table {number}.")
    table.event = change.event
    return table


def in_play(change: EventChange, number: int) -> EventTable:
    table = numbered(change, number)
    if not table.is_open:
        raise Refusal(
            f"Table {number} is not in play.", code=Code.EVENT_OVER if change.event.is_over else Code.TABLE_NOT_IN_PLAY
        )
    return table


def note_vacated(change: Change, table: EventTable, seats: list[int]) -> None:
    [stored] = _NUMBERED.all(table.event_id, table.number)
    table.vacated = [*(seat for seat in stored.vacated if seat not in seats), *seats]
    sql.save([table], "vacated")


def borrower(change: EventChange, table: EventTable) -> Event | None:
    """The other event that has this table, if any."""
    loan = _other_loan(change, [table])
    return loan.event if loan else None


def _other_loan(change: EventChange, tables: list[EventTable]) -> EventTable | None:
    """The venue's lock keeps the answer true until commit."""
    lock(Venue.objects.all(), change.venue.pk)
    loans = EventTable.objects.filter(table__in=[table.table_id for table in tables], is_open=True)
    return loans.exclude(pk__in=[table.pk for table in tables]).order_by("number").first()


def open_table(change: EventChange, table: EventTable, *, as_it_was: bool = False) -> None:
    open_tables(change, [table], as_it_was=as_it_was)


def open_tables(change: EventChange, tables: Iterable[EventTable], *, as_it_was: bool) -> None:
    """A table that opens gets a new high card, unless an undo is putting it back `as_it_was`."""
    closed = [table for table in tables if not table.is_open]
    if not closed:
        return
    if loan := _other_loan(change, closed):
        raise Refusal(f"Table {loan.number} is in use by {loan.event.name}.", code=Code.NO_ROOM)
    opened = {"is_open": True, "opened_at": change.now} | (
        {} if as_it_was else {"positions_data": None, "button_at": None}
    )
    EventTable.objects.filter(pk__in=[table.pk for table in closed]).update(**opened)
    for table in closed:
        vars(table).update(opened)


def close_table(change: EventChange, table: EventTable) -> None:
    table.is_open = table.held = table.button_wanted = False
    table.halted, table.halted_at = "", None
    table.calls.filter(answered_at=None).update(answered_at=change.now)
    table.save(update_fields=["is_open", "held", "button_wanted", "halted", "halted_at"])


def block_seat(change: EventChange, number: int, seat: int, *, blocked: bool) -> str:
    require_not_over(change)
    table = numbered(change, number)
    require_seat(table, seat)
    if (seat in table.blocked) == blocked:
        raise Refusal(f"Seat {seat} is {'already' if blocked else 'not'} blocked.")
    if table.seats.filter(number=seat).exists():
        raise Refusal(f"Seat {seat} is taken. Move its player first.")
    if blocked and table.size - len(table.blocked) <= MIN_SEATS:
        raise Refusal(f"A table needs {MIN_SEATS} seats that can be used.")
    table.blocked = sorted(set(table.blocked) ^ {seat})
    table.save()
    change.log(Action.SEAT_BLOCKED if blocked else Action.SEAT_UNBLOCKED, table=number, seat=seat)
    return f"Table {number} seat {seat} is {'blocked' if blocked else 'open'}."


def hold(change: EventChange, number: int, *, held: bool) -> str:
    table = in_play(change, number)
    if table.held == held:
        raise Refusal(f"Table {number} is {'already' if held else 'not'} halted by the floor.")
    table.held = held
    table.save()
    change.log(Action.TABLE_HELD if held else Action.TABLE_RELEASED, table=number)
    return f"Table {number} {'stops after this hand' if held else 'can play on'}."


def require_seat(table: EventTable, seat: int) -> None:
    if not 1 <= seat <= table.size:
        raise Refusal(f"Table {table.number} has seats 1 to {table.size}, and no seat {seat}.")


def clear_button(table: EventTable) -> dict[str, Any]:
    """So that it is drawn again. Returns what the log keeps of that."""
    before = table.positions_data
    table.positions = None
    table.hand_number += 1  # so that a tap meant for the old button cannot move the new one
    table.save()
    return {"table": table.number, "positions": before, "hand_number": table.hand_number}
