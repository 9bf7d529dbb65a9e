"""Seats mode's taps. The floor uses them too, for a table that has no tablet."""

from rules_engine.errors import Refusal
from tables.cage.services import races
from tables.core.inputs import Button, OfEntry, Seen, Stacks, Undo
from tables.dealer import inputs
from tables.dealer.selectors import dealer
from tables.dealer.services import seats_mode
from tables.dealer.views.dealer import DEALERS_UNDO, any_table_tap, table_tap
from tables.floor.services import busts, calls, stacks
from tables.history.services import undo
from tables.models import EventTable
from tournaments.core.change import EventChange


@table_tap
def next_hand(change: EventChange, table: EventTable, sent: Seen) -> str:
    return seats_mode.next_hand(change, table, sent.seen)


@table_tap
def set_button(change: EventChange, table: EventTable, sent: Button) -> str:
    return seats_mode.set_button(change, table, sent.seat, sent.seen)


@table_tap
def presence(change: EventChange, table: EventTable, sent: inputs.Presence) -> str:
    if sent.everyone:
        return seats_mode.all_arrived(change, table)
    return seats_mode.set_presence(change, table, sent.entry(), here=sent.here)


@table_tap
def bust(change: EventChange, table: EventTable, sent: inputs.Bust) -> str:
    return busts.bust(change, table, sent.by_entry(change), sent.by, sent.apart())


@table_tap
def still_in(change: EventChange, table: EventTable, sent: OfEntry) -> str:
    return busts.claim(change, seats_mode.seat_at(change, table, sent.entry).entry, claimed=False)


@any_table_tap
def count(change: EventChange, table: EventTable, sent: Stacks) -> str:
    return stacks.count(change, table, sent.counted(change))


@any_table_tap
def call_floor(change: EventChange, table: EventTable, sent: inputs.Call) -> str:
    return calls.call_floor(change, table, sent.why)


@any_table_tap
def end_call(change: EventChange, table: EventTable, sent: inputs.EndOfCall) -> str:
    return calls.end_call(change, table, sent.call, sent.ruling)


def _undo_bust(change: EventChange, table: EventTable, sent: Undo) -> str:
    recent = filter(None, (dealer.last_bust(table, change.now), races.last(table, change.now)))
    if sent.log not in [logged.pk for logged in recent]:
        raise Refusal("A dealer can undo only the table's last bust or chip race, soon after it. Call the floor.")
    return undo.undo(change, sent.log, only=DEALERS_UNDO)


# The bust may have ended the event, or broken the table.
undo_bust = table_tap(_undo_bust, needs_open=False)
