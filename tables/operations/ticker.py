"""A web process's threads: its pulse, the tablets' roll call, housekeeping, backups and, embedded, the sweep."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from django.conf import settings
from django.db import InterfaceError, OperationalError, close_old_connections, connection
from django.utils import timezone

from tables.core.services import act
from tables.core.services.roll_call import RollCall
from tables.dealer.selectors.contact import ROUND
from tables.dealer.services import contact as tablets
from tables.models import Pulse
from tables.operations import health, housekeeping, outbox
from tables.operations.backups import rolling
from tables.operations.selectors.outages import BEAT
from tables.operations.services import outages
from tables.reminders.selectors import timing
from tables.reminders.services import rounds
from tables.simulation import demo
from tables.televisions.services import contact as televisions
from tables.webhooks.services import sending as webhooks
from tournaments.api_tokens import last_use

TICK_SECONDS = 0.5
SLOW_TICK_SECONDS = 60.0
REMINDER_SECONDS = 5.0
logger = logging.getLogger(__name__)

Job = Callable[[datetime], None]


def start(stop: threading.Event) -> None:
    """Each job has its own thread, so that a slow one never delays a level."""
    jobs: list[tuple[Job, float]] = [
        (lambda _: health.watch(), BEAT.total_seconds()),
        *((RollCall(roll, timezone.now()), ROUND.total_seconds()) for roll in (tablets.ROLL, televisions.ROLL)),
        (housekeeping.tidy, SLOW_TICK_SECONDS),
        (lambda _: last_use.store(), SLOW_TICK_SECONDS),
    ]
    if settings.EMBEDDED:
        with suppress(OperationalError):  # so that the first report is not of a scheduler that has yet to start
            outages.beat(Pulse.Part.SCHEDULER)
        jobs += [(_Sweep(stop), TICK_SECONDS), (lambda _: demo.play_due(), TICK_SECONDS)]
        jobs += [(lambda _: rounds.queue_due(), REMINDER_SECONDS)] * timing.can_be_sent()
    else:
        jobs.append((lambda _: act.follow_setback(), TICK_SECONDS))  # screens must not wait for the worker
    if settings.BACKUP_MINUTES:
        jobs.append((rolling.Schedule(), SLOW_TICK_SECONDS))
    for job, seconds in jobs:
        _start(job, seconds, stop)


class _Sweep:
    """The pulse comes from the thread that does the work, so it stops if that thread is stuck."""

    def __init__(self, stop: threading.Event) -> None:
        self.stop, self.beaten, self.is_sending = stop, time.monotonic(), False

    def __call__(self, now: datetime) -> None:
        act.advance_due()
        if time.monotonic() - self.beaten >= BEAT.total_seconds():
            self.beaten = time.monotonic()
            outages.beat(Pulse.Part.SCHEDULER)
        if not self.is_sending:
            self._send_if_needed()

    def _send_if_needed(self) -> None:
        """A house that sends nothing is spared the outbox's thread and its connection."""
        has_services = settings.MAIL_CONFIGURED or settings.PUSH_CONFIGURED
        if has_services or webhooks.any_waiting():
            _start(outbox.Senders(only_webhooks=not has_services).start_due, TICK_SECONDS, self.stop)
            self.is_sending = True


def _start(job: Job, seconds: float, stop: threading.Event) -> None:
    threading.Thread(target=_run, args=(job, seconds, stop), daemon=True).start()


def _run(job: Job, seconds: float, stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            job(timezone.now())
        except (OperationalError, InterfaceError):
            close_old_connections()  # `health.watch` logs it, once
        except Exception:
            logger.exception("A background job failed")
            close_old_connections()
        if connection.vendor == "postgresql":
            connection.close()  # back to the pool, which checks it before the next use
        stop.wait(seconds)
