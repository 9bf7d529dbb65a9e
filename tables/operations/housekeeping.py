"""Removes what nothing will ask for again."""

import time
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet

from tables.models import Delivery, Fact, Told
from tables.models.fact import UNSETTLED
from tables.operations.backups import scratch
from tables.televisions.services import pairing
from tables.webhooks.services.sending import LOG_KEPT
from tournaments.accounts.services import leftovers
from tournaments.core.change import writing
from tournaments.models import EmailLink, ErasureRequest, Event, Outgoing, Picture, ReminderLink, Request

# A page that is left open goes on retrying its tap, even on a laptop that sleeps until next week's game.
REQUESTS_KEPT = timedelta(days=30)
DRAFTS_KEPT = timedelta(days=1)
UNSENT_KEPT = timedelta(days=1)  # after it expires. The sender drops it sooner, unless sending has been turned off
BATCH = 500
BREATH_SECONDS = 0.01


def tidy(now: datetime) -> None:
    scratch.sweep()
    _remove(Request.objects.filter(at__lt=now - REQUESTS_KEPT))
    _remove(EmailLink.objects.filter(expires_at__lt=now))
    _remove(ErasureRequest.objects.filter(player=None, answered_at__lt=now - REQUESTS_KEPT))
    _remove(ReminderLink.objects.filter(expires_at__lt=now))
    _remove(Outgoing.objects.filter(expires_at__lt=now - UNSENT_KEPT))
    _remove(Delivery.objects.filter(ended_at__lt=now - LOG_KEPT))
    _remove(pairing.abandoned(now))
    for expired in leftovers.expired(now):
        _remove(expired)
    leftovers.forget_former_addresses()
    leftovers.close_sockets_held_back(now)
    _remove(Picture.objects.filter(draft_since__lt=now - DRAFTS_KEPT).only("pk"))
    _remove(Told.objects.filter(at__lt=now - REQUESTS_KEPT, entry__event__status__in=Event.OVER_FOR_GOOD))
    settled = Fact.objects.exclude(status__in=UNSETTLED).exclude(entered_at__gte=now - REQUESTS_KEPT)
    _remove(settled.filter(made_at__lt=now - REQUESTS_KEPT))


def _remove(old: QuerySet[Any]) -> None:
    while keys := list(old.values_list("pk", flat=True)[:BATCH]):
        with writing():
            old.filter(pk__in=keys).delete()
        time.sleep(BREATH_SECONDS)  # so that a waiting tap gets the database before the next batch does
