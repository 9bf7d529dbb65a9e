"""Turning action mode on and off."""

from collections.abc import Mapping
from dataclasses import replace

from rules_engine.errors import Refusal
from rules_engine.room import button
from tables.cash.services import counts
from tables.dealer.services import seats_mode
from tables.floor.services import stacks
from tables.hands.services import end
from tables.mixed import services as mixed
from tables.models import EventTable
from tables.seating.selectors import at_table
from tournaments.core.change import EventChange
from tournaments.models import Action


def track(change: EventChange, table: EventTable, counted: Mapping[int, int]) -> str:
    """A stack that is not `counted` is taken to be as last known."""
    if table.in_action_mode:
        raise Refusal("This table is already in action mode.")
    change.log(Action.MODE_CHANGED, table=table.number, mode=EventTable.Mode.ACTION)
    if mixed.track(change, table, counted):
        _uncount_the_hand_shown(change, table)
    if counted:
        stacks.count(change, table, counted)
    here = table.seats.filter(hand=None)
    if not change.event.is_cash and (empty := here.filter(entry__chips=0).select_related("entry__player").first()):
        raise Refusal(f"Enter {empty.entry.name}'s stack, or record the bust first.")
    here.update(needs_count=False)
    end.set_stacks(change, dict(here.values_list("entry", "entry__chips")))
    if change.event.is_cash:
        counts.check_all(change, table)
    table.mode = EventTable.Mode.ACTION
    if table.positions and not table.hand_number:
        table.positions = replace(table.positions, dealt=False)  # the high card's hand is still to come
    table.save()
    return "Action mode is on. Check the button, then deal."


def stop_tracking(change: EventChange, table: EventTable) -> str:
    if not table.in_action_mode:
        raise Refusal("This table is already in seats mode.")
    change.log(Action.MODE_CHANGED, table=table.number, mode=EventTable.Mode.SEATS)
    if game := mixed.stop_tracking(change, table):
        _begin_untracked_hand(change, table)
    end.drop(change, table)
    table.mode, table.button_at = EventTable.Mode.SEATS, change.now
    table.save()
    if game:
        return f"Seats mode, since {game.name} is not tracked. Count the stacks afterwards."
    return "Seats mode. Count the stacks to go back to action mode."


def _begin_untracked_hand(change: EventChange, table: EventTable) -> None:
    """It counts towards penalties and the day's last hands, as any other."""
    seats = at_table.seats(table)
    if table.positions and len(seats) > 1:
        taken, rules = [seat.number for seat in seats], change.event.rulebook.seating
        positions = button.next_hand(table.positions, taken, seats_mode.newcomers(table), rules)
        seats_mode.begin_hand(change, table, seats, positions, hand=None)


def _uncount_the_hand_shown(change: EventChange, table: EventTable) -> None:
    """Its deal will count it. Hand for hand, the same tap also said that the table had finished, so it stands."""
    begun = change.event.log.filter(action=Action.NEXT_HAND, data__table=table.number, undone=False).order_by("pk")
    if not change.event.hand_for_hand and (last := begun.last()) and not last.data.get("hand"):
        seats_mode.uncount_hand(last)
