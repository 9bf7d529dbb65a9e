"""A weekly series: copies of one event, each of which is then its own."""

from datetime import date

from rules_engine.errors import Refusal
from tables.seating.services import floor_plan
from tournaments.core.change import Change, EventChange
from tournaments.events.services import events
from tournaments.models import Action, Event, LogEntry
from tournaments.rulebooks.selectors import rulebooks


def repeat(change: Change, event: Event, until: date, lapse_minutes: int | None = None) -> str:
    """Each kind of row is written for all the weeks at once, because every other change waits for this one.

    `lapse_minutes` is the rulebook's, which an event does not take if that time has already passed.
    """
    event.series = event.series or event
    Event.objects.filter(pk=event.pk).update(series=event.series)
    taken = set(Event.objects.filter(series=event.series).values_list("starts_at", flat=True))
    starts = [start for start in events.weekly_starts(event, until) if start not in taken and start > change.now]
    if not starts:
        raise Refusal("Every week until then already has its event.")
    preset = rulebooks.of_event(event, event.room.table_size)
    if event.lapse_at is None:
        preset = preset.model_copy(update={"event": preset.event.model_copy(update={"lapse_minutes": lapse_minutes})})
    kept = {"name": event.name, "series": event.series, "league": None if event.final_of else event.league}
    copies = Event.objects.bulk_create(events.build(change, preset, starts, **kept))
    floor_plan.copy_room(change, event, copies)
    who = {"venue": change.venue, "staff": change.ask.staff, "device": change.ask.device}
    LogEntry.objects.bulk_create(
        LogEntry(event=copy, at=change.now, action=Action.EVENT_CREATED, **who) for copy in copies
    )
    if isinstance(change, EventChange):
        change.log(Action.EVENT_EDITED, what="weekly series")
    last = starts[-1].astimezone(change.venue.zone)
    return f"{len(starts)} more {'are' if len(starts) > 1 else 'is'} listed, each {last:%A} until {last:%d %b %Y}."
