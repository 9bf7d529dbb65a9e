"""Email to players, where a server is configured. A slow or absent one never holds up a change."""

import logging
import math
import time
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse

from tournaments.core.change import Change
from tournaments.days.selectors import carried
from tournaments.entries.selectors import field
from tournaments.models import Bag, Entry, Mail
from tournaments.tickets.selectors import tickets

RETRY = timedelta(minutes=1)
MOST_TRIES = 5
logger = logging.getLogger(__name__)


def queue(change: Change, entries: Iterable[Entry], kind: Mail.Kind) -> None:
    if settings.MAIL_CONFIGURED:
        Mail.objects.bulk_create(
            Mail(entry=entry, kind=kind, send_at=change.now) for entry in entries if entry.player.email
        )


def queue_draw(change: Change, bags: Iterable[Bag]) -> None:
    """One that has not gone yet will name the new seat, so it is not sent twice."""
    if settings.MAIL_CONFIGURED:
        unsent = set(Mail.objects.filter(kind=Mail.Kind.DRAWN, tries=0).values_list("entry", flat=True))
        queue(change, (bag.entry for bag in bags if bag.next_table and bag.entry_id not in unsent), Mail.Kind.DRAWN)


def due(now: datetime) -> QuerySet[Mail]:
    """One that is further ahead than a retry can be was timed by a clock that has since been set back."""
    return Mail.objects.filter(Q(send_at__lte=now) | Q(send_at__gt=now + 2 * RETRY)).order_by("pk")


def send_due(now: datetime, for_seconds: float = math.inf) -> None:
    stop_at = time.monotonic() + for_seconds
    for mail in due(now).select_related("entry__player", "entry__event__venue")[:50]:
        if time.monotonic() > stop_at:
            return
        # Whoever counts the try sends it, so two senders cannot both.
        if not Mail.objects.filter(pk=mail.pk, tries=mail.tries).update(tries=mail.tries + 1, send_at=now + RETRY):
            continue
        try:
            _send(mail)
        except (OSError, ValueError) as error:
            logger.warning("Could not send an email: %s", type(error).__name__)
            if mail.tries + 1 < MOST_TRIES:
                continue
        mail.delete()


def _send(mail: Mail) -> None:
    entry, event = mail.entry, mail.entry.event
    drawn = None
    if mail.kind == Mail.Kind.DRAWN:
        if (drawn := carried.drawn_seat(entry)) is None:  # the draw has been withdrawn
            return
        event = drawn.day
    context = {
        "drawn": drawn,
        "entry": entry,
        "event": event,
        "venue": event.venue,
        "kind": mail.kind,
        "ticket": tickets.good_for(event, entry.player_id),
        "place_in_line": field.place_in_line(entry),
        "call_rule": event.is_running and event.rulebook.entries.cite("call_minutes"),
        "address": settings.PUBLIC_URL and settings.PUBLIC_URL + reverse("play", args=[event.code]),
    }
    subject, _, body = render_to_string("player/mail.txt", context).strip().partition("\n\n")
    send_mail(" ".join(subject.split()), body, None, [entry.player.email])
