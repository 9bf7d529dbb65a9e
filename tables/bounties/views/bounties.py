"""The staff's page of bounties, and typing in an envelope from a real drum."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_GET

from tables.bounties import inputs
from tables.bounties.screens.staff import bounties_page
from tables.bounties.services import knockouts
from tables.core.views.common import event_page, event_tap
from tables.live.store import Reader, for_one_use
from tournaments.core import access
from tournaments.core.change import EventChange
from tournaments.models import Power


@require_GET
def page(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH)
    if not event.bounty:
        return redirect("winnings", code)
    shown = bounties_page(Reader(for_one_use(), timezone.now()), event)
    return event_page(request, event, "bounties/page.html", shown)


@event_tap(Power.DESK, "desk")
def type_in(change: EventChange, sent: inputs.DrawnEnvelope) -> str:
    return knockouts.type_in(change, change.entry(sent.entry), sent.cents)
