"""A player's reports, from their phone and on the floor."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from tables.core.inputs import OfEntry
from tables.core.views.common import event_tap
from tables.displays.views.phone_taps import phone_tap
from tables.reports import inputs
from tables.reports.screens.claims import picks
from tables.reports.screens.phone import bust_sheet
from tables.reports.selectors import claims
from tables.reports.services import answering, asking, claiming
from tournaments.core import access
from tournaments.core.access import PHONE_COOKIE
from tournaments.core.change import EventChange
from tournaments.core.inputs.common import Nothing
from tournaments.core.views.declaring import reads
from tournaments.models import Power
from tournaments.publicity import selectors as publicity

floor_tap = event_tap(Power.FLOOR, "floor")


@require_GET
def knocked_out(request: HttpRequest, code: str) -> HttpResponse:
    event = access.public_event(code)
    return render(request, "reports/bust_sheet.html", bust_sheet(event, access.player_at(request, event.venue)))


@reads(inputs.NewReport)
@require_POST
def make(request: HttpRequest, code: str) -> HttpResponse:
    def work(change: EventChange) -> str:
        sent, token = inputs.NewReport.read(request.POST), access.device_token(request, PHONE_COOKIE)
        return asking.ask(change, token, sent.entry, sent.kind, by=sent.by, seen=sent.seen or 0)

    return phone_tap(request, access.public_event(code), work, stays=True)


@reads(inputs.OfReport)
@require_POST
def withdraw(request: HttpRequest, code: str) -> HttpResponse:
    def work(change: EventChange) -> str:
        token = access.device_token(request, PHONE_COOKIE)
        return asking.withdraw(change, token, inputs.OfReport.read(request.POST).report)

    return phone_tap(request, access.public_event(code), work, stays=True)


@floor_tap
def approve(change: EventChange, sent: inputs.Approval) -> str:
    return answering.approve(change, sent.report, stack=sent.chips, word=sent.word)


@floor_tap
def decline(change: EventChange, sent: inputs.OfReport) -> str:
    return answering.decline(change, sent.report)


@floor_tap
def allow(change: EventChange, sent: inputs.Leave) -> str:
    return answering.allow(change, allowed=sent.allowed)


@require_GET
def listed(request: HttpRequest, code: str) -> HttpResponse:
    event = access.public_event(code)
    listed = picks(event, claims.choices(event, timezone.now()))
    shown = {"event": event, "listed": listed, "is_shortened": publicity.of_venue(event.venue_id).shortens}
    return render(request, "reports/listed_sheet.html", shown)


@reads(OfEntry)
@require_POST
def claim_name(request: HttpRequest, code: str) -> HttpResponse:
    def work(change: EventChange) -> str:
        return claiming.ask(change, access.device_token(request, PHONE_COOKIE), OfEntry.read(request.POST).entry)

    return phone_tap(request, access.public_event(code), work)


@reads(Nothing)
@require_POST
def withdraw_claim(request: HttpRequest, code: str) -> HttpResponse:
    token = access.device_token(request, PHONE_COOKIE)
    return phone_tap(request, access.public_event(code), lambda change: claiming.withdraw(change, token))


@floor_tap
def approve_claim(change: EventChange, sent: inputs.OfClaim) -> str:
    return claiming.approve(change, sent.claim)


@floor_tap
def decline_claim(change: EventChange, sent: inputs.OfClaim) -> str:
    return claiming.decline(change, sent.claim)
