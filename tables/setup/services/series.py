"""More nights like this one. Each is a copy of its set-up, and is then its own."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from rules_engine.errors import Refusal
from tables.seating.services import floor_plan
from tournaments.core.change import Change, EventChange
from tournaments.events import repeats
from tournaments.events.repeats import Every
from tournaments.events.services import events
from tournaments.models import Action, Event, LogEntry
from tournaments.rulebooks.selectors import rulebooks
from tournaments.tickets.services import naming


def require_one_day(event: Event) -> None:
    if event.tournament_id:
        raise Refusal("One day of a tournament is no pattern for other nights. “Play again” copies all of it.")


def repeat(
    change: Change, event: Event, until: date, lapse_minutes: int | None = None, every: Every = Every.WEEK
) -> str:
    """`lapse_minutes` is the rulebook's, which an event does not take if that time has already passed."""
    require_one_day(event)
    zone = change.venue.zone
    event.series = event.series or event
    Event.objects.filter(pk=event.pk).update(series=event.series)
    listed = Event.objects.filter(series=event.series).values_list("starts_at", flat=True)
    taken, first = {start.astimezone(zone).date() for start in listed}, event.starts_at.astimezone(zone)
    starts = [
        start
        for start in repeats.starts(first, every, until)
        if start > change.now and start.astimezone(zone).date() not in taken
    ]
    if not starts:
        raise Refusal("Every one of those days already has its event, or has passed.")
    copies = copy(change, event, starts, lapse_minutes, name=event.name, series=event.series)
    to_name = naming.copy_to(event, copies)
    if isinstance(change, EventChange):
        change.log(Action.EVENT_EDITED, what="repeats")
    more, last = f"{len(starts)} more {'are' if len(starts) > 1 else 'is'}", starts[-1].astimezone(zone)
    return f"{more} listed, {repeats.in_words(every, first)} until {last:%d %b %Y}.{to_name}"


def copy(
    change: Change, event: Event, starts: Sequence[datetime], lapse_minutes: int | None = None, **terms: Any
) -> list[Event]:
    """Each kind of row is written for all the nights at once, because every other change waits for this one."""
    preset = rulebooks.of_event(event, event.room.table_size)
    if event.lapse_at is None:
        preset = preset.model_copy(update={"event": preset.event.model_copy(update={"lapse_minutes": lapse_minutes})})
    terms |= {"league": None if event.final_of else event.league, "held_seats": events.seats_held_at_first(event)}
    copies = Event.objects.bulk_create(events.build(change, preset, starts, **terms))
    floor_plan.copy_room(change, event, copies)
    who = {"venue": change.venue, "staff": change.ask.staff, "device": change.ask.device}
    logged = LogEntry.objects.bulk_create(
        LogEntry(event=one, at=change.now, action=Action.EVENT_CREATED, **who) for one in copies
    )
    if not isinstance(change, EventChange):
        change.first_logged = change.first_logged or logged[0]
    return copies
