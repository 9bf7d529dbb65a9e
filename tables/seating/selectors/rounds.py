"""Hand for hand: whether it is due, and which tables the room is waiting for."""

from enum import StrEnum, auto
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from rules_engine.prizes import places
from rules_engine.room import seating
from tables.bagging.selectors import last_hands
from tables.hands.selectors import hands
from tables.models import EventTable, Hand
from tables.seating.selectors import loans
from tournaments.core.selectors import log_times
from tournaments.days.selectors import days
from tournaments.entries.selectors import field
from tournaments.events.selectors import windows
from tournaments.models import Action, Event, LogEntry

if TYPE_CHECKING:
    from tables.seating.selectors.room import RoomView


class State(StrEnum):
    PLAYING = auto()
    DONE = auto()
    STOPPED = auto()  # it cannot deal, so nobody waits for it


def due(view: "RoomView", summary: field.Field) -> bool:
    event = view.event
    if not event.is_running or event.hand_for_hand or event.entry_open or event.room.bubble_declined == summary.left:
        return False
    if days.is_flight(event) or windows.alternates_to_come(event).exists() or last_hands.call(event):
        return False
    return places.hand_for_hand_due(summary.left, bubble(event, summary), len(view.room.tables), event.rulebook.placing)


def bubble(event: Event, summary: field.Field) -> int:
    """How many players are left when the bubble has burst. A flight has none."""
    if days.is_flight(event):
        return 0
    rules = event.rulebook
    final_table = seating.final_table_size(event.room.table_size, rules.seating.final_table_players)
    return rules.placing.bubble(field.rewarded(event, summary), final_table)


def states(view: "RoomView") -> list[tuple[EventTable, State]]:
    found = []
    for row in loans.rows(view.event, [loan for _, loan in sorted(view.loans.items()) if loan.is_open]):
        last = hands.latest(row) if row.in_action_mode else None
        if last and last.seats.exists():
            state = State.PLAYING
        elif has_played(view.event, row):
            state = State.DONE
        else:
            is_stopped = row.halted or row.held or len(view.tables[row.number].players) < 2
            state = State.STOPPED if is_stopped else State.PLAYING
        found.append((row, state))
    return found


def under_way(view: "RoomView") -> list[int]:
    """The numbers of the tables that have yet to finish this hand for hand."""
    return [row.number for row, state in states(view) if state is State.PLAYING] if view.event.hand_for_hand else []


def has_begun(event: Event) -> bool:
    """Whether any table has dealt, finished or lost a player in this hand for hand."""
    return bool(event.hand_for_hand) and _this_hand(event).filter(action__in=[Action.NEXT_HAND, Action.BUSTED]).exists()


def has_played(event: Event, table: EventTable) -> bool:
    """Whether play is hand for hand, and the table has had its hand, in either mode."""
    if not event.hand_for_hand:
        return False
    last = hands.latest(table)
    if last and last.status == Hand.Status.SETTLED and last.hand_for_hand == event.hand_for_hand:
        assert last.ended_at is not None
        # The hands are numbered afresh each time that the floor goes hand for hand.
        if last.ended_at >= log_times.by_present_clock(_called(event)):
            return True
    # Seats mode moves the button when a hand is finished. Action mode does so at the deal, and names the hand.
    moved = _this_hand(event).filter(action=Action.NEXT_HAND, data__table=table.number)
    return moved.exclude(data__has_key="hand").exists()


def logged_this_hand(event: Event, action: Action, table: int) -> bool:
    if not event.hand_for_hand:
        return False
    return _this_hand(event).filter(action=action, data__table=table).exclude(data__has_key="why").exists()


def _called(event: Event) -> LogEntry:
    return event.log.filter(undone=False, action=Action.HAND_FOR_HAND).latest("pk")


def _this_hand(event: Event) -> QuerySet[LogEntry]:
    return event.log.filter(undone=False, pk__gt=_called(event).pk)
