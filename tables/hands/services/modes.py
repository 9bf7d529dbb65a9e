"""Turning action mode on and off."""

from collections.abc import Mapping
from dataclasses import replace

from rules_engine.errors import Refusal
from tables.cash.services import counts
from tables.floor.services import stacks
from tables.hands.services import end
from tables.mixed import services as mixed
from tables.models import EventTable
from tournaments.core.change import EventChange
from tournaments.models import Action


def track(change: EventChange, table: EventTable, counted: Mapping[int, int]) -> str:
    """A stack that is not `counted` is taken to be as last known."""
    if table.in_action_mode:
        raise Refusal("This table is already in action mode.")
    change.log(Action.MODE_CHANGED, table=table.number, mode=EventTable.Mode.ACTION)
    mixed.track(change, table, counted)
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
    for_a_game = mixed.stop_tracking(change, table)
    end.drop(change, table)
    table.mode, table.button_at = EventTable.Mode.SEATS, change.now
    table.save()
    return for_a_game or "Seats mode. Count the stacks to go back to action mode."
