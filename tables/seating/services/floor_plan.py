"""Which tables an event has, their sizes and the order in which they break."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from itertools import count
from math import ceil
from typing import Any

from django.db import connection

from rules_engine.errors import Refusal
from rules_engine.room.seating import MAX_SEATS, MIN_SEATS
from rules_engine.rules.rulebook import Preset
from tables.models import EventRoom, EventTable, Table
from tables.models.table import MAX_TABLE_NUMBER
from tables.seating.selectors.loans import sizes_as_laid
from tables.seating.services.tables import numbered
from tournaments.core.change import Change, EventChange, lock
from tournaments.entries.services.entries import require_not_over
from tournaments.events.selectors import timeline
from tournaments.events.services import events
from tournaments.models import Action, Event, Venue
from tournaments.rulebooks.selectors import rulebooks

MAX_TABLES = 2_000


SAME_SITTING = timedelta(hours=8)  # events that start this close together are given different tables


def create_event(change: Change, preset: Preset, table_size: int | None = None, **terms: Any) -> Event:
    event = events.create(change, preset, **terms)
    size = table_size or preset.event.table_size
    rulebooks.of_event(event, size)  # refuses terms that contradict the rules
    EventRoom.objects.create(event=event, table_size=size, seed=change.rng.getrandbits(62))
    created = EventChange(change.ask, event)
    change.first_logged = created.log(Action.EVENT_CREATED)
    cover_capacity(created)
    return event


def copy_room(change: Change, event: Event, copies: Sequence[Event]) -> None:
    """Gives each new event this one's tables, in the usual break order, and its floor settings."""
    room = {name: getattr(event.room, name) for name in ("table_size", "keep_open", "auto_accept")}
    rooms = (EventRoom(event=copy, seed=change.rng.getrandbits(62), **room) for copy in copies)
    EventRoom.objects.bulk_create(rooms)
    tables, sizes = list(event.tables.all()), sizes_as_laid(event)
    for table in tables:
        table.size = sizes[table.number]
    tables.sort(key=_usual_order)
    first, *others = copies
    EventTable.objects.bulk_create(
        EventTable(event=first, table_id=table.table_id, number=table.number, size=table.size, break_order=position)
        for position, table in enumerate(tables, 1)
    )
    if others:
        _copy_tables(first, others)


def _copy_tables(event: Event, copies: Sequence[Event]) -> None:
    """In SQL, because two years of a large room are thousands of rows, and every other change waits for these."""
    names = [one.column for one in EventTable._meta.concrete_fields if one.name not in ("id", "event")]
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO tables_eventtable (event_id, {', '.join(names)}) "
            f"SELECT copy.id, {', '.join(f'loan.{name}' for name in names)} "
            "FROM tables_eventtable loan, tournaments_event copy "
            f"WHERE loan.event_id = %s AND copy.id IN ({', '.join(['%s'] * len(copies))}) ORDER BY copy.id, loan.id",
            [event.pk, *(copy.pk for copy in copies)],
        )


def cover_capacity(change: EventChange) -> None:
    """Adds tables until they seat the event's capacity."""
    event = change.event
    missing = ceil((event.capacity - sum(event.tables.values_list("size", flat=True))) / event.room.table_size)
    if missing > 0:
        add_tables(change, missing, for_now=event.has_seats)


def add_tables(change: EventChange, wanted: int, *, for_now: bool) -> list[int]:
    """Returns their numbers. Those `for_now` are not in use by any other event."""
    event = change.event
    numbers = _free_numbers(event, wanted, for_now=for_now)
    _store(change, dict(event.tables.values_list("number", "size")) | dict.fromkeys(numbers, event.room.table_size))
    return numbers


def take_break(change: EventChange, stage: int) -> str:
    event = change.event
    if stage != timeline.optional_break(event, event.announced_stage) or event.room.break_taken == stage:
        raise Refusal("That break has been decided.")
    event.room.break_taken = stage
    event.room.save()
    change.log(Action.BREAK_TAKEN)
    return "The break will be taken."


def add_table(change: EventChange) -> str:
    require_not_over(change)
    [number] = add_tables(change, 1, for_now=True)
    change.log(Action.EVENT_EDITED, what="tables")
    return f"Table {number} is ready as a spare."


def set_tables(change: EventChange, sizes: Mapping[int, int]) -> str:
    """`sizes` has the seats of each table that the event may use, by its number."""
    require_not_over(change)
    if (seats := sum(sizes.values())) < change.event.capacity:
        raise Refusal(
            f"These tables seat {seats:,}, and the event takes {change.event.capacity:,}. "
            "Add a table, or lower the capacity first."
        )
    _store(change, sizes)
    change.log(Action.EVENT_EDITED, what="tables")
    return "The tables are saved."


def set_room(change: EventChange, keep_open: int, auto_accept: bool) -> str:
    require_not_over(change)
    if keep_open > (tables := change.event.tables.count()):
        raise Refusal(f"The event has only {tables} tables. Add one first.")
    room = change.event.room
    room.keep_open, room.auto_accept, room.dismissed = keep_open, auto_accept, ""
    room.save()
    change.log(Action.EVENT_EDITED, what="floor settings")
    return "The floor's settings are saved."


def set_break_order(change: EventChange, number: int, position: int) -> str:
    """Position 1 breaks first."""
    require_not_over(change)
    table = numbered(change, number)
    order = list(change.event.tables.exclude(pk=table.pk).order_by("break_order", "pk"))
    order.insert(position - 1, table)
    _number_in_order(order)
    change.log(Action.EVENT_EDITED, what="break order")
    return f"Table {number} is number {table.break_order} in the break order."


def _store(change: EventChange, sizes: Mapping[int, int]) -> None:
    if len(sizes) > MAX_TABLES:
        raise Refusal(f"An event can have at most {MAX_TABLES:,} tables. Use larger ones.")
    event, venue = change.event, lock(Venue.objects.all(), change.venue.pk)
    rows = {row.number: row for row in event.tables.order_by("break_order", "pk")}
    was_usual = list(rows.values()) == sorted(rows.values(), key=_usual_order)
    for number, row in list(rows.items()):
        if number not in sizes:
            if row.opened_at:
                raise Refusal(f"Table {number} has been in play, so it stays in the event's list.")
            rows.pop(number).delete()
        elif sizes[number] != row.size:
            _resize(change, row, sizes[number])
    numbers = sorted(sizes.keys() - rows.keys(), reverse=True)
    for number in numbers:
        _require_size(number, sizes[number])
    Table.objects.bulk_create((Table(venue=venue, number=number) for number in numbers), ignore_conflicts=True)
    ids = dict(venue.tables.values_list("number", "pk"))
    added = EventTable.objects.bulk_create(
        EventTable(event=event, table_id=ids[number], number=number, size=sizes[number], break_order=0)
        for number in numbers
    )
    # An order that the floor chose is kept, with the new tables first.
    order = [*added, *rows.values()]
    _number_in_order(sorted(order, key=_usual_order) if was_usual and not event.has_seats else order)


def _resize(change: EventChange, table: EventTable, size: int) -> None:
    _require_size(table.number, size)
    if taken := table.seats.filter(number__gt=size).first():
        raise Refusal(f"Table {table.number} seat {taken.number} is taken. Move its player first.")
    table.size, table.blocked = size, [seat for seat in table.blocked if seat <= size]
    if size - len(table.blocked) < MIN_SEATS:
        raise Refusal(f"Table {table.number} would have under {MIN_SEATS} seats that are not blocked.")
    table.save()


def _require_size(number: int, size: int) -> None:
    if not MIN_SEATS <= size <= MAX_SEATS:
        raise Refusal(f"Table {number} must have {MIN_SEATS} to {MAX_SEATS} seats.")


def _usual_order(table: EventTable) -> tuple[int, int]:
    return table.size, -table.number


def _number_in_order(tables: list[EventTable]) -> None:
    for position, table in enumerate(tables, 1):
        table.break_order = position
    EventTable.objects.bulk_update(tables, ["break_order"], batch_size=200)


def _free_numbers(event: Event, wanted: int, *, for_now: bool) -> list[int]:
    """The lowest table numbers that neither this event nor another at the same time has, nor any is using `for_now`."""
    loans = EventTable.objects.filter(table__venue=event.venue_id).exclude(event__status__in=Event.OVER)
    near = loans.filter(event__starts_at__range=(event.starts_at - SAME_SITTING, event.starts_at + SAME_SITTING))
    # A cash game has no end that can be planned around.
    near |= loans.filter(is_open=True) if for_now else loans.filter(is_open=True, event__stake_high__isnull=False)
    taken = set(near.values_list("number", flat=True))
    free = (number for number in count(1) if number not in taken)
    numbers = [next(free) for _ in range(wanted)]
    if numbers[-1] > MAX_TABLE_NUMBER:
        raise Refusal(f"A venue can have at most {MAX_TABLE_NUMBER:,} tables.")
    return numbers
