"""Calls to the floor, appeals, and the rulings that answer them."""

from rules_engine.errors import Refusal
from tables.models import EventTable, FloorCall
from tables.models.table import MAX_RULING
from tournaments.core.change import EventChange
from tournaments.models import Action


def call_floor(change: EventChange, table: EventTable, reason: FloorCall.Reason) -> str:
    rules = change.event.rulebook.floor
    if table.calls.filter(answered_at=None).exists():
        raise Refusal("The floor has already been called to this table.")
    if reason == FloorCall.Reason.INTENT and rules.appeals == "not_intent":
        change.forbid("Your ruling on that stands.", rules.cite("appeals"))
    FloorCall.objects.create(table=table, reason=reason, at=change.now)
    change.log(Action.FLOOR_CALLED, table=table.number, why=reason.label.lower())
    return "The floor is called."


def end_call(change: EventChange, table: EventTable, call_id: int, ruling: str = "") -> str:
    """The floor answers a call, or the table withdraws it."""
    call = table.calls.filter(pk=call_id, answered_at=None).first()
    if call is None:
        raise Refusal("That call has already been answered.")
    if ruling and not change.ask.is_floor:
        raise Refusal("Only the floor records a ruling.")
    if len(ruling) > MAX_RULING or (call.is_appeal and change.ask.is_floor and not ruling):
        raise Refusal(f"Record the ruling, in up to {MAX_RULING} characters.")
    call.answered_at, call.ruling = change.now, ruling
    call.save()
    change.log(Action.CALL_ANSWERED, table=table.number, ruling=ruling)
    return f"Table {table.number}'s call is closed."
