"""Celery's part: beat sweeps, and a worker advances each event on the second that something falls due."""

from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from tables.core.services import act
from tables.models import Pulse
from tables.operations import outbox
from tables.operations.services import outages
from tables.reminders.selectors import timing
from tables.reminders.services import rounds
from tables.simulation import demo

# Only a sweep ahead: a long ETA is lost with its worker, or runs twice. Both are harmless here, but late.
LOOK_AHEAD = timedelta(seconds=2.5)


@shared_task
def sweep() -> None:
    outages.beat(Pulse.Part.SCHEDULER)
    act.follow_setback()
    for event_id, due_at in act.due_by(timezone.now() + LOOK_AHEAD):
        advance.apply_async((event_id,), eta=due_at)
    if outbox.has_work(timezone.now()):
        send_mail.apply_async(expires=10)
    if timing.due(timezone.now()):
        remind.apply_async(expires=10)
    demo.play_due()


@shared_task
def remind() -> None:
    rounds.queue_due()


@shared_task
def send_mail() -> None:
    """And push, and webhooks. It waits for no service, so it holds none of the slots that the clock needs."""
    outbox.empty_in_background()


@shared_task
def advance(event_id: int) -> None:
    act.advance_event(event_id)
