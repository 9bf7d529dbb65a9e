"""What happens when a player's time runs out: the floor's one tap, or the software's if the house says so."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction

from rules_engine.errors import Refusal
from tables.dealer.services import seats_mode
from tables.desk.services import desk
from tables.floor.selectors import timers
from tables.floor.selectors.timers import Kind
from tables.floor.services import penalties, removals
from tables.seating.selectors import room
from tournaments.core.change import EventChange
from tournaments.entries.selectors.door import next_in_line
from tournaments.entries.services import door
from tournaments.models import Action, Entry


def enforce(
    change: EventChange,
    entry: Entry,
    kind: Kind,
    standby: Entry | None,
    chips: int | None,
    word: door.Word = door.NO_WORD,
) -> str:
    _require_due(change, entry, kind)
    if kind is Kind.CALL:
        return desk.cancel(change, entry, Entry.Why.UNANSWERED)
    if kind is Kind.NO_SHOW:
        return removals.no_show(change, entry, standby, chips, word)
    return penalties.disqualify_absent(change, entry, chips)


def spare(change: EventChange, entry: Entry, kind: Kind) -> str:
    """Starts the player's time again. A no-show has no time to give, so this says that they are here."""
    _require_due(change, entry, kind)
    seat = room.seat_of(entry)
    if seat and kind is Kind.NO_SHOW:
        return seats_mode.set_presence(change, seat.table, entry.pk, here=True)
    if seat:
        seat.away_from = change.event.played_by(change.now)
        seat.save()
    else:
        entry.called_at = change.now
        entry.save()
    change.log(Action.TIME_GIVEN, [entry])
    return f"{entry.name}'s time starts again."


def enforce_due(change: EventChange, since: datetime) -> None:
    """Those that ran out before `since` did so during an outage, and are left to the floor, as are doubtful ones."""
    event = change.event
    for timer in timers.due(timers.running(event, change.now), change.now):
        if timer.due_at and timer.due_at >= since and not timer.is_doubtful:
            takes_over = timer.kind is Kind.NO_SHOW and event.rulebook.entries.no_shows == "taken_over"
            standby = next_in_line(event, change.now).exclude(checked_in_at=None).first() if takes_over else None
            change.first_logged = None
            with suppress(Refusal), transaction.atomic():
                enforce(change, change.entry(timer.entry.pk), timer.kind, standby, None)


def _require_due(change: EventChange, entry: Entry, kind: Kind) -> None:
    for timer in timers.due(timers.running(change.event, change.now), change.now):
        if (timer.kind, timer.entry) == (kind, entry):
            return
    raise Refusal(f"That has been dealt with, or {entry.name} has come. Nothing was changed.")
