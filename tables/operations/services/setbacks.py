"""Play keeps its place when the server's clock is set back: the times that it counts from go back by as much.

The log, payments and hands keep the times at which they were written. An appointment, such as the start of an event,
follows the new time.
"""

import logging
from datetime import datetime, timedelta
from typing import Any

from django.db.models import DateTimeField, F, QuerySet
from django.utils import timezone

from tables.models import EventPulse, Fact, FloorCall, Seat
from tables.operations.selectors import setbacks
from tournaments.core.change import EventChange
from tournaments.core.durations import in_words
from tournaments.events.selectors import windows
from tournaments.models import Action, Event, Penalty

_COUNTED_FROM = ("started_at", "clock_since", "playing_since", "entry_closed_at", "waitlist_until", "announced_at")
logger = logging.getLogger(__name__)


def mark_running_events(now: datetime | None) -> None:
    """The time is read once the rows are locked, so that it is never from before a setback that has been handled."""
    running = Event.objects.filter(status=Event.Status.RUNNING)
    marked = list(EventPulse.objects.select_for_update().filter(event__in=running).order_by("pk"))
    now = now or timezone.now()
    EventPulse.objects.filter(pk__in=[pulse.pk for pulse in marked], at__lt=now).update(at=now)
    unmarked = running.filter(pulse=None).values_list("pk", flat=True)
    EventPulse.objects.bulk_create((EventPulse(event_id=pk, at=now) for pk in unmarked), ignore_conflicts=True)


def mark(change: EventChange) -> None:
    pulse = EventPulse(event_id=change.event.pk, at=change.now)
    EventPulse.objects.bulk_create([pulse], update_conflicts=True, update_fields=["at"], unique_fields=["event"])


def keep_place(change: EventChange) -> None:
    """Call it once the event is locked. After a setback it leaves the event due, to be settled and marked."""
    event = change.event
    if event.is_over or (by := (setbacks.latest_seen(event) or change.now) - change.now) <= timedelta(0):
        return
    if by <= setbacks.SMALL_STEP:
        change.now += by
        return
    if event.is_running:
        _move_back(change, by)
    elif event.lapse_at and event.lapse_at > change.now:
        event.lapse = Event.Lapse.AHEAD
    event.next_due_at = change.now


def _move_back(change: EventChange, by: timedelta) -> None:
    event, now = change.event, change.now
    waitlist_closed_at = None if event.waitlist_open else windows.waitlist_closes_at(event)
    for name in _COUNTED_FROM:
        if moment := getattr(event, name):
            setattr(event, name, moment - by)
    if waitlist_closed_at:
        event.waitlist_until = min(waitlist_closed_at - by, now)
    _move_rows(event.entries.all(), by, but="registered_at")  # which is compared with an appointment, the lapse
    for rows in (
        event.tables.all(),
        event.moves.all(),
        Seat.objects.filter(table__event=event),
        Fact.objects.filter(table__event=event),
        FloorCall.objects.filter(table__event=event),
        Penalty.objects.filter(entry__event=event),
    ):
        _move_rows(rows, by)

    setback = event.outages.create(began_at=now + by, ended_at=now, stage=event.announced_stage, lost_seconds=0)
    jump = setbacks.jump_put_right(setback)
    if event.started_at and jump and jump.is_given_back:
        event.started_at += min(by, jump.length)  # that time never passed, so it counts toward no limit
    length = in_words(setback.rough_seconds)
    change.by_itself().log(Action.TIME_WENT_BACK, length=length, microseconds=by // timedelta(microseconds=1))
    logger.warning("The clock went back by %s. Event %s keeps its place", length, event.pk)


def _move_rows(rows: QuerySet[Any], by: timedelta, but: str = "") -> None:
    times = [field.name for field in rows.model._meta.concrete_fields if isinstance(field, DateTimeField)]
    rows.update(**{name: F(name) - by for name in times if name != but})
