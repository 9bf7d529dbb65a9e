"""Sends what is in the outbox, with a thread for each service and webhook, so one that hangs holds up no other."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial

from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone

from tables.operations.outbox_kinds import WORDINGS
from tables.webhooks.services import sending as webhooks
from tournaments.outbox import sending

LOOK_SECONDS = 0.25
WEBHOOK_LANES, FAILING_WEBHOOK_LANES = 8, 4  # each holds one of the pool's connections
TURN_SECONDS = 5.0
SENDER_LOCK = 2  # any number that every process agrees on, but not the migration's
logger = logging.getLogger(__name__)


class Senders:
    def __init__(self, *, only_webhooks: bool = False) -> None:
        self.only_webhooks = only_webhooks
        self.at_work: dict[str | int, threading.Thread] = {}  # by a service's lane, or a webhook's id
        self._failing: set[int] = set()

    def start_due(self, now: datetime) -> None:
        self.at_work = {lane: thread for lane, thread in self.at_work.items() if thread.is_alive()}
        if not self.only_webhooks:
            for lane in sending.lanes_due(now) - self.at_work.keys():
                self._start(lane, partial(_empty_lane, lane))
        if webhooks.any_waiting():
            self._start_webhooks(now)

    def _start_webhooks(self, now: datetime) -> None:
        """Those that are failing may take only some of the lanes, so they never keep a sound one waiting."""
        self._failing &= self.at_work.keys()
        for pk, retry_at in webhooks.due(now).order_by("served_at").values_list("pk", "retry_at"):
            if sum(isinstance(lane, int) for lane in self.at_work) >= WEBHOOK_LANES:
                return
            if pk in self.at_work or (retry_at and len(self._failing) >= FAILING_WEBHOOK_LANES):
                continue
            if retry_at:
                self._failing.add(pk)
            self._start(pk, partial(_serve_webhook, pk))

    def _start(self, lane: str | int, work: Callable[[], None]) -> None:
        self.at_work[lane] = threading.Thread(target=work, daemon=True)
        self.at_work[lane].start()


def has_work(now: datetime) -> bool:
    return sending.due(now).exists() or (webhooks.any_waiting() and webhooks.due(now).exists())


def empty_in_background() -> None:
    """For a Celery task. It waits only for the thread to connect, since Celery closes the pool after each task."""
    connected = threading.Event()
    threading.Thread(target=_empty_if_alone, args=(connected,), daemon=True).start()
    connected.wait()


def _empty_if_alone(connected: threading.Event) -> None:
    with _own_connection():
        try:
            is_alone = _ask("pg_try_advisory_lock")  # which PostgreSQL lets go of if the worker is killed
        finally:
            connected.set()
        if not is_alone:
            return
        try:
            senders = Senders()
            senders.start_due(timezone.now())
            while senders.at_work:
                time.sleep(LOOK_SECONDS)
                senders.start_due(timezone.now())
        finally:
            _ask("pg_advisory_unlock")


def _ask(function: str) -> bool:
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [SENDER_LOCK])
        return bool(cursor.fetchone()[0])


def _empty_lane(lane: str) -> None:
    with _own_connection():
        while sending.send_next(lane, WORDINGS, timezone.now()):
            pass


def _serve_webhook(webhook_id: int) -> None:
    """It gives up its lane after a while, since another may be waiting for one."""
    until = time.monotonic() + TURN_SECONDS
    with _own_connection():
        while webhooks.send_next(webhook_id, timezone.now()) and time.monotonic() < until:
            pass


@contextmanager
def _own_connection() -> Iterator[None]:
    try:
        yield
    except (OperationalError, InterfaceError):
        pass  # `health.watch` logs it, once
    except Exception:
        logger.exception("Sending from the outbox failed")
    finally:
        connection.close()
