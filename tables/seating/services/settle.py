"""What follows when seats change: empty tables close, new ones get a button, and the suggestion halts play or not."""

from dataclasses import replace
from datetime import datetime

from rules_engine.room import button, seating
from tables.dealer.selectors import contact
from tables.models import Seat
from tables.seating.selectors import loans, room, rounds
from tables.seating.services import halts, redraws, suggestions, tables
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
    redraws.note_field(change, view)
    suggestion = view.suggestion()
    while suggestion and _goes_by_itself(view, suggestion):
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


def _goes_by_itself(view: room.RoomView, suggestion: room.Suggestion) -> bool:
    if not view.event.room.auto_accept or suggestion.dismissed or suggestion.plan.needs_floor:
        return False
    return not contact.resting_on(suggestion.plan, view.loans, contact.silent_tables(view.event.venue_id))


def _tidy_tables(change: EventChange) -> room.RoomView:
    """Closes empty tables and gives the others a button."""
    view = room.view(change.event, change.now)
    _close_empty_tables(change, view)
    _place_buttons(change, view)
    return view


def _close_empty_tables(change: EventChange, view: room.RoomView) -> None:
    empty = [loan for loan in view.loans.values() if loan.is_open and not view.tables[loan.number].players]
    # Players who have been moved from one may still be finishing a hand there.
    done = [loan for loan in empty if not Seat.objects.filter(hand__table=loan.pk).exists()]
    for row in loans.rows(change.event, done):
        tables.close_table(change, row)
    if done:
        view.loans.update(loans.of_event(change.event.pk))


def _place_buttons(change: EventChange, view: room.RoomView) -> None:
    moved = []
    for number, loan in view.loans.items():
        taken, positions = view.tables[number].players, loan.positions
        if len(taken) < 2 or not loan.is_open or (positions and positions.dealt):
            continue
        seat = positions.button if positions else seating.high_card(list(taken), change.rng)
        # Until the first hand the blinds follow the players as they sit down. After it they stay where they fell.
        placed = button.from_button(seat, taken, dealt=change.event.is_running and not loan.in_action_mode)
        if positions is None:
            change.log(Action.HIGH_CARD, table=number, seat=placed.button)
        if placed != positions:
            moved.append(loan._replace(positions=placed, button_at=change.now))
    rows = loans.rows(change.event, moved)
    for loan, row in zip(moved, rows, strict=True):
        row.positions, row.button_at = loan.positions, loan.button_at
        view.loans[loan.number] = loan
        view.tables[loan.number] = replace(view.tables[loan.number], positions=loan.positions, button_known=True)
    sql.save(rows, "positions_data", "button_at")
