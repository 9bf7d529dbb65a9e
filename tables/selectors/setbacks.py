"""Whether the server's own clock has been set back, as the times that an event has already seen tell it."""

from datetime import datetime, timedelta

from django.db.models import Q

from tables.models import Outage
from tournaments.models import Event

# A smaller step is a time server's correction. Events wait for the clock to catch up, and nobody is told.
SMALL_STEP = timedelta(seconds=10)
SAME_MISTAKE_SECONDS = 120  # a clock that is put right by hand is not exact


def latest_seen(event: Event) -> datetime | None:
    """Data that no pulse has reached yet still shows when its level began."""
    pulse = getattr(event, "pulse", None)
    times = [pulse and pulse.at]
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
    """A clock that jumps forward looks like an outage, until it goes back by as much."""
    for outage in Outage.objects.filter(event=setback.event_id, pk__lt=setback.pk).order_by("-pk"):
        if outage.is_setback:
            break
        if abs(outage.seconds - setback.seconds) < min(SAME_MISTAKE_SECONDS, outage.seconds / 2):
            return outage
    return None


def was_jump(outage: Outage) -> bool:
    later = Outage.objects.filter(event=outage.event_id, pk__gt=outage.pk)
    return any(jump_put_right(one) == outage for one in later if one.is_setback)
