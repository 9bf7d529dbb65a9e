"""A receiver's line of messages. Whoever calls these has locked its row."""

import logging
from collections.abc import Sequence
from datetime import datetime

from tables.models import Delivery, Webhook
from tables.webhooks.news import News
from tournaments.models import sql

MOST_WAITING = 20_000
logger = logging.getLogger(__name__)


def queue(receiver: Webhook, found: Sequence[News], now: datetime) -> None:
    wanted = [one for one in found if not one.subjects.isdisjoint(receiver.subjects)]
    if receiver.is_off or not wanted:
        return
    if receiver.in_line.count() + len(wanted) > MOST_WAITING:
        switch_off(receiver, Webhook.State.FULL, now)
    else:
        sql.insert_all([Delivery(webhook=receiver, kind=one.kind, at=now, data=one.data) for one in wanted])


def switch_off(receiver: Webhook, why: Webhook.State, now: datetime) -> None:
    receiver.in_line.update(status=Delivery.Status.DROPPED, ended_at=now)
    receiver.state, receiver.off_at, receiver.retry_at = why, now, None
    receiver.save(update_fields=["state", "off_at", "retry_at"])
    logger.warning("Switched off webhook %s: %s", receiver.pk, why)
