"""The sheet that opens on a table."""

from collections.abc import Iterator
from typing import TypedDict

from tables.bagging.selectors import last_hands
from tables.dealer.screens.parts import Button
from tables.mixed.screens import TableGame, table_game
from tables.mixed.selectors import Programme
from tables.models import EventTable, Seat
from tables.seating.selectors import layout
from tournaments.core.controls import sheet, tap
from tournaments.models import Event


class TableSheet(TypedDict):
    table: EventTable
    chairs: list[layout.Chair[Seat]]
    seats: list[Seat]
    controls: list[Button]
    mixed: TableGame | None


def table_context(event: Event, table: EventTable) -> TableSheet:
    chairs = chairs_at(table)
    seats = [chair.seat for chair in chairs if chair.seat]
    mixed = None
    if event.structure.is_mixed and table.is_open:
        now = Programme.of(event, event.announced_stage)
        mixed = table_game(now, table.games, len(seats), in_action_mode=table.in_action_mode)
    return TableSheet(table=table, chairs=chairs, seats=seats, controls=list(_buttons(event, table)), mixed=mixed)


def chairs_at(table: EventTable) -> list[layout.Chair[Seat]]:
    return layout.chairs(table, table.seats.select_related("entry__player"))


def _buttons(event: Event, table: EventTable) -> Iterator[Button]:
    if last_hands.call(event):
        yield Button("Bags", sheet("bags-sheet", event.code, table.number), style="primary")
    if table.in_action_mode:
        yield Button("Drop to seats mode", tap("mode", table.pk, mode="seats"))
    elif event.is_running:
        yield Button("Next hand", tap("next-hand", table.pk, seen=table.hand_number))
    holds = tap("hold", event.code, table=table.number, held=int(not table.held))
    yield Button("Play on" if table.held else "Halt the table", holds)
