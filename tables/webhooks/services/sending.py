"""Sends a receiver's messages one at a time, in order. The outbox gives each receiver a lane."""

import logging
from datetime import datetime, timedelta
from http import HTTPStatus

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from tables.models import Delivery, Webhook
from tables.webhooks import wording
from tables.webhooks.kinds import Kind
from tables.webhooks.services import queueing
from tournaments.core.change import locking, writing
from tournaments.models import sql
from tournaments.outbox.sending import FIRST_WAIT, LONGEST_WAIT
from tournaments.outbox.words import NotSent

# Three days of waits. Tries are counted, and not days, so that a laptop can be shut from one game to the next.
MOST_TRIES = 440
TAKEN_FOR = timedelta(seconds=30)  # longer than a try. After that its sender has been killed
LOG_KEPT = timedelta(days=7)
_MOST_DOUBLINGS = 10
_ANY_WAITING = (
    "SELECT 1 FROM tables_webhook hook"
    " WHERE EXISTS (SELECT 1 FROM tables_delivery WHERE webhook_id = hook.id AND status = %s) LIMIT 1"
)
logger = logging.getLogger(__name__)


def any_waiting() -> bool:
    """Asked twice a second in every house, so it comes before `due`, which takes the ORM a millisecond to build."""
    return bool(sql.values(_ANY_WAITING, Delivery.Status.WAITING.value))


def due(now: datetime) -> QuerySet[Webhook]:
    """A time that is further ahead than it can be was read from a clock that has since been set back."""
    waiting = Delivery.objects.filter(webhook=OuterRef("pk"), status=Delivery.Status.WAITING)
    is_free = Q(taken_at=None) | ~Q(taken_at__range=(now - TAKEN_FOR, now + TAKEN_FOR))
    has_waited = Q(retry_at=None) | Q(retry_at__lte=now) | Q(retry_at__gt=now + 2 * LONGEST_WAIT)
    has_next = Q(has_waited, Exists(waiting), state=Webhook.State.ON)
    return Webhook.objects.filter(is_free, has_next | Exists(waiting.filter(kind=Kind.TEST)))


def send_next(webhook_id: int, now: datetime) -> bool:
    """Says whether anything was due."""
    with writing():
        # Locked first: a query that waits for the row would go on to judge it by the messages as they were.
        receiver = locking(Webhook.objects.filter(pk=webhook_id)).first()
        if receiver is None or not due(now).filter(pk=webhook_id).exists():
            return False
        test = receiver.deliveries.filter(status=Delivery.Status.WAITING, kind=Kind.TEST).first()
        delivery = test or receiver.in_line[0]
        receiver.taken_at = receiver.served_at = now
        receiver.save(update_fields=["taken_at", "served_at"])
    status, answer = _try(receiver, delivery, now)
    _record(receiver, delivery, status, answer, now)
    return True


def _try(receiver: Webhook, delivery: Delivery, now: datetime) -> tuple[int, str]:
    """The status, or 0 if there was none, and the words for the log."""
    from tables.webhooks import posting

    try:
        body = wording.body(receiver, delivery)
        status = posting.post(receiver.address, _signed(receiver, delivery, body, now), body.encode())
    except NotSent as failure:
        return 0, str(failure)
    except Exception:
        logger.exception("Could not send a message to webhook %s", receiver.pk)
        return 0, "Floorcall could not send it. The server's log says why."
    is_redirect = HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.BAD_REQUEST
    return status, f"It answered {status}" + ", a redirect, which is never followed" * is_redirect + "."


def _signed(receiver: Webhook, delivery: Delivery, body: str, now: datetime) -> dict[str, str]:
    import standardwebhooks  # not at the top: most houses have no use for it

    secrets = [receiver.secret]
    if receiver.old_secret_until and now < receiver.old_secret_until:
        secrets.append(receiver.old_secret)
    key, sent_at = f"msg_{delivery.key.hex}", timezone.now()
    signatures = " ".join(standardwebhooks.Webhook(secret).sign(key, sent_at, body) for secret in secrets)
    return {"webhook-id": key, "webhook-timestamp": str(int(sent_at.timestamp())), "webhook-signature": signatures}


def _record(tried: Webhook, delivery: Delivery, status: int, answer: str, now: datetime) -> None:
    """Meanwhile the receiver may have been edited or removed, and the message skipped."""
    with writing():
        receiver = locking(Webhook.objects.filter(pk=tried.pk, taken_at=tried.taken_at)).first()
        if receiver is None or not (stored := receiver.deliveries.filter(pk=delivery.pk).first()):
            return
        is_test, is_waiting = stored.kind == Kind.TEST, stored.status == Delivery.Status.WAITING
        stored.tries, stored.answer = stored.tries + 1, answer
        if is_taken := HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
            stored.status, stored.ended_at = Delivery.Status.DELIVERED, now
        elif is_test:
            stored.status, stored.ended_at = Delivery.Status.DROPPED, now
        stored.save(update_fields=["tries", "answer", "status", "ended_at"])
        receiver.taken_at = None
        if is_taken:
            receiver.retry_at = None  # after a test too, which shows that it is back
        elif is_waiting and not is_test and receiver.address == tried.address:
            _after_failure(receiver, stored.tries, status, now)
        receiver.save(update_fields=["taken_at", "retry_at"])


def _after_failure(receiver: Webhook, tries: int, status: int, now: datetime) -> None:
    if status == HTTPStatus.GONE:
        queueing.switch_off(receiver, Webhook.State.GONE, now)
    elif tries >= MOST_TRIES:
        queueing.switch_off(receiver, Webhook.State.DEAD, now)
    else:
        receiver.retry_at = now + min(FIRST_WAIT * 2 ** min(tries - 1, _MOST_DOUBLINGS), LONGEST_WAIT)
