"""What follows when seats change: empty tables close, new ones get a button, and the suggestion halts play or not."""

from dataclasses import replace
from datetime import datetime

from rules_engine.room import button, seating
from tables.models import Seat
from tables.seating.selectors import room, rounds
from tables.seating.services import halts, suggestions, tables
from tournaments.core.change import EventChange
from tournaments.models import Action, sql


def settle(change: EventChange) -> list[datetime | None]:
    """Returns the times at which the suggestion can change with nobody doing anything."""
    event = change.event
    if not event.has_seats:
        for table in event.tables.filter(is_open=True):
            tables.close_table(change, table)
        return []
    view = _tidy_tables(change)
    suggestion = view.suggestion()
    while suggestion and event.room.auto_accept and not suggestion.dismissed and not suggestion.plan.needs_floor:
        suggestions.carry_out(change, suggestion.plan)
        view = _tidy_tables(change)
        suggestion = view.suggestion()
    if event.hand_for_hand:
        halts.end_at_one_table(change, view)
    if rounds.under_way(view):
        return []  # the halts and any dismissal stay as they were when the hand was called
    if event.room.dismissed and not (suggestion and suggestion.dismissed):
        suggestions.set_aside(change, "")
    plan = suggestion.plan if suggestion and not suggestion.dismissed else None
    overdue_at = halts.update(change, view, plan)
    if event.hand_for_hand:
        halts.advance_hand_for_hand(change, view, plan)
    return [overdue_at, view.goes_stale_at(plan) if plan else None]


def _tidy_tables(change: EventChange) -> room.RoomView:
    """Closes empty tables and gives the others a button."""
    view, moved = room.view(change.event, change.now), []
    for number, row in view.rows.items():
        taken, positions = list(view.tables[number].players), row.positions
        # Players who have been moved from it may still be finishing a hand there.
        if row.is_open and not taken and not Seat.objects.filter(hand__table=row).exists():
            tables.close_table(change, row)
        if len(taken) < 2 or not row.is_open:
            continue
        if positions is None:
            positions = button.from_button(seating.high_card(taken, change.rng), taken)
            change.log(Action.HIGH_CARD, table=number, seat=positions.button)
        elif not positions.dealt:
            positions = button.from_button(positions.button, taken)
        else:
            continue
        # Until the first hand the blinds follow the players as they sit down. After it they stay where they fell.
        positions = replace(positions, dealt=change.event.is_running and not row.in_action_mode)
        if positions != row.positions:
            row.positions, row.button_at = positions, change.now
            moved.append(row)
            view.tables[number] = replace(view.tables[number], positions=positions, button_known=True)
    sql.save(moved, "positions_data", "button_at")
    return view
