"""Whether the server's own clock has been set back, as the times that an event has already seen tell it."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Q

from tables.models import EventPulse, Outage
from tournaments.models import Event, sql

# A smaller step is a time server's correction. Events wait for the clock to catch up, and nobody is told.
SMALL_STEP = timedelta(seconds=10)
SAME_MISTAKE_SECONDS = 120  # a clock that is put right by hand is not exact
_PULSE = sql.Select(EventPulse, "event_id = %s")


def latest_seen(event: Event) -> datetime | None:
    """Data that no pulse has reached yet still shows when its level began."""
    pulse = _PULSE.first(event.pk)
    times = [pulse.at if pulse else None]
    if event.is_running:
        times += [event.started_at, event.clock_since, event.playing_since]
        if event.announced_stage > event.clock_stage:
            times.append(event.clock.starts_at(event.announced_stage))
    return max(filter(None, times), default=None)


def ahead_of(now: datetime) -> list[int]:
    """The events that have seen a later time."""
    later = now + SMALL_STEP
    seen = Q(pulse__at__gt=later) | Q(status=Event.Status.RUNNING, clock_since__gt=later)
    return list(Event.objects.filter(seen).exclude(status__in=Event.OVER).values_list("pk", flat=True))


def jump_put_right(setback: Outage) -> Outage | None:
    return next((earlier for earlier, later in _reversals(setback.event_id) if later == setback), None)


def was_jump(outage: Outage) -> bool:
    """A clock that jumps forward looks like an outage, unless it goes back by as much, before or after."""
    return any(outage in pair for pair in _reversals(outage.event_id))


def _reversals(event_id: int) -> Iterator[tuple[Outage, Outage]]:
    unpaired: list[Outage] = []
    for later in Outage.objects.filter(event=event_id).order_by("pk"):
        if earlier := next((one for one in reversed(unpaired) if _cancel_out(one, later)), None):
            unpaired.remove(earlier)
            yield earlier, later
        else:
            unpaired.append(later)


def _cancel_out(one: Outage, other: Outage) -> bool:
    near = min(SAME_MISTAKE_SECONDS, one.seconds / 2)
    return one.is_setback != other.is_setback and abs(one.seconds - other.seconds) < near
