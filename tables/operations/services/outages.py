"""Noticing an outage once it is over, and the floor's answer to it."""

import logging
from datetime import datetime, timedelta

from django.db import connection
from django.utils import timezone

from rules_engine.errors import Refusal
from tables.models import Outage, Pulse
from tables.operations.selectors import outages
from tables.operations.selectors.setbacks import was_jump
from tables.operations.services import setbacks
from tournaments.core import live, sources
from tournaments.core.change import Ask, EventChange, writing
from tournaments.core.durations import in_words
from tournaments.events.services import clock
from tournaments.models import Action, Event

logger = logging.getLogger(__name__)


def beat(part: Pulse.Part, now: datetime | None = None) -> None:
    """The first web process to beat after a silence records the outage, and the row's lock keeps the others from it."""
    asked = now or timezone.now()
    with writing():
        pulse, _ = Pulse.objects.select_for_update().get_or_create(part=part, defaults={"at": asked, "since": asked})
        last, pulse.at = pulse.at, now or timezone.now()
        # On SQLite the wait was in a queue of changes that were going through, which is a rush and no outage.
        silence = (asked if connection.vendor == "sqlite" else pulse.at) - last
        if silence >= outages.DOUBT or pulse.since > pulse.at:
            pulse.since = pulse.at
        pulse.save()
        setbacks.mark_running_events(now)
        if part == Pulse.Part.SERVER and silence >= outages.SILENCE:
            _record(last, pulse.at)


def give_back(change: EventChange, outage_id: int) -> str:
    outage = _unanswered(change, outage_id)
    if not outage.lost_seconds:
        raise Refusal("The clock stood still during that outage, so there is no time to give back.")
    never_passed = outage.length if was_jump(outage) else timedelta(0)
    clock.give_back(change, outage.lost_seconds, outage.stage, never_passed)
    outage.answer = change.first_logged
    outage.save()
    return f"{in_words(outage.lost_seconds)} is back on the clock."


def dismiss(change: EventChange, outage_id: int) -> str:
    outage = _unanswered(change, outage_id)
    outage.answer = change.log(Action.TIME_WENT_BACK_SEEN if outage.is_setback else Action.OUTAGE_DISMISSED)
    outage.save()
    return "The clock stays as it is."


def _unanswered(change: EventChange, outage_id: int) -> Outage:
    outage = outages.unanswered(change.event).filter(pk=outage_id).first()
    if outage is None:
        raise Refusal("Somebody has already dealt with that outage. Nothing was changed.")
    return outage


def _record(began: datetime, ended: datetime) -> None:
    """Only adds rows, so it takes no event's lock, and commits for every event or for none."""
    running = []
    for event in Event.objects.filter(status=Event.Status.RUNNING, started_at__lt=ended).select_related("venue"):
        if event.is_cash:
            continue  # it has no clock
        stage, lost = outages.clock_during(event, began, ended)
        outage = event.outages.create(began_at=began, ended_at=ended, stage=stage, lost_seconds=lost)
        EventChange(Ask(now=ended), event).log(Action.OUTAGE, length=in_words(outage.seconds))
        running.append(event.pk)
    live.publish([source(event_id) for event_id in running for source in (sources.activity, sources.notices)])
    if running:
        length = in_words(round((ended - began).total_seconds()))
        logger.warning("Back after an outage of %s. Running events: %s", length, len(running))
