"""When Floorcall was out of action, as the pulses tell it."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from tables.history.selectors import log
from tables.models import Outage, Pulse
from tournaments.events.selectors import past_clock
from tournaments.models import Action, Event

BEAT = timedelta(seconds=3)
SILENCE = timedelta(seconds=15)  # five missed beats, so a busy moment or a quick restart is no outage
DOUBT = timedelta(seconds=9)  # enough for a timer to ask the floor, which costs only a tap if it was needless


def is_beating(part: Pulse.Part, now: datetime) -> bool:
    return Pulse.objects.filter(part=part, at__gt=now - SILENCE).exists()


def in_service_since(now: datetime) -> datetime | None:
    """Since when players and staff have been able to reach Floorcall. None if nothing has ever served this data."""
    pulse = Pulse.objects.filter(part=Pulse.Part.SERVER).first()
    if pulse is None:
        return None
    return pulse.since if now - pulse.at < DOUBT else now + timedelta.resolution


def clock_during(event: Event, began: datetime, ended: datetime) -> tuple[int, int]:
    """The stage when the outage began, and the seconds for which the clock ran.

    A waiting tap, such as Pause, can get in before the first pulse does, so this reads the anchors in the log.
    """
    actions = [*log.CLOCK_CHANGES, Action.CLOCK_HELD, Action.CLOCK_RELEASED]
    changes = event.log.filter(action__in=actions, at__range=(began, ended), undone=False).order_by("pk")
    if setback := event.log.filter(action=Action.TIME_WENT_BACK).order_by("pk").last():
        changes = changes.filter(pk__gt=setback.pk)  # those before it were timed by another clock
    spans = [(past_clock.replaced_by(event, change), change.at) for change in changes] + [(event.clock, ended)]
    ran, start = timedelta(0), began
    for clock, end in spans:
        ran, start = ran + (end - start) * clock.running, end
    first = next((clock for clock, _ in spans if clock.remaining), event.clock)  # an unstarted one stores no time
    return first.at(began).stage, round(ran.total_seconds())


def unanswered(event: Event) -> QuerySet[Outage]:
    return event.outages.filter(Q(answer=None) | Q(answer__undone=True)).order_by("pk")
