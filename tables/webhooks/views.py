"""The director's list of webhooks, and each one's page."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from rules_engine.errors import Refusal
from tables.webhooks import addresses, inputs, screens
from tables.webhooks.services import receivers
from tournaments.core import access, throttle
from tournaments.core.change import Change, Outcome, change_venue
from tournaments.core.inputs.common import Editing, Nothing
from tournaments.core.views.declaring import reads
from tournaments.core.views.editing import editing
from tournaments.core.views.pages import venue_page
from tournaments.core.views.taps import ask, get_or_post, respond
from tournaments.models import Power, Venue


@reads(inputs.Receiver)
@get_or_post
def listing(request: HttpRequest, code: str) -> HttpResponse:
    venue, director = access.venue_for(request, code, Power.DIRECT)
    if request.method == "GET":
        return venue_page(request, venue, "director/connections/webhooks.html", screens.listing(venue))
    try:
        terms = _terms(request, venue)
    except Refusal as refusal:
        return respond(request, Outcome(False, refusal.message))
    outcome = change_venue(ask(request, director, ""), venue.pk, lambda one: receivers.add(one, terms), alone=True)
    added = outcome.logged and outcome.logged.data.get("webhook")
    return respond(request, outcome, reverse("webhook", args=[code, added]) if added else request.path)


@reads(inputs.Receiver, Editing)
@get_or_post
@never_cache  # it holds the secret
def receiver(request: HttpRequest, code: str, webhook_id: int) -> HttpResponse:
    venue, _ = access.venue_for(request, code, Power.DIRECT)
    if request.method == "GET":
        shown = screens.receiver(get_object_or_404(venue.webhooks, pk=webhook_id), timezone.now())
        return venue_page(request, venue, "director/connections/webhook.html", shown)
    try:
        terms = _terms(request, venue)
    except Refusal as refusal:
        return respond(request, Outcome(False, refusal.message))

    def work(change: Change, pk: int) -> str:
        with editing(request, lambda: screens.editable(pk)):
            return receivers.edit(change, pk, terms)

    return _tap(request, code, webhook_id, work)


@require_GET
def log(request: HttpRequest, code: str, webhook_id: int) -> HttpResponse:
    """The part of its page that keeps itself up to date."""
    venue, _ = access.venue_for(request, code, Power.DIRECT)
    shown = screens.activity(get_object_or_404(venue.webhooks, pk=webhook_id))
    return render(request, "director/connections/webhook_log.html", {"venue": venue, "activity": shown})


@reads(Nothing)
@require_POST
def send_test(request: HttpRequest, code: str, webhook_id: int) -> HttpResponse:
    return _tap(request, code, webhook_id, receivers.send_test, is_a_try=True)


@reads(Nothing)
@require_POST
def try_now(request: HttpRequest, code: str, webhook_id: int) -> HttpResponse:
    return _tap(request, code, webhook_id, receivers.try_now, is_a_try=True)


@reads(inputs.OfDelivery)
@require_POST
def skip(request: HttpRequest, code: str, webhook_id: int) -> HttpResponse:
    def work(change: Change, pk: int) -> str:
        return receivers.skip(change, pk, inputs.OfDelivery.read(request.POST).delivery)

    return _tap(request, code, webhook_id, work)


@reads(Nothing)
@require_POST
def pause(request: HttpRequest, code: str, webhook_id: int) -> HttpResponse:
    return _tap(request, code, webhook_id, receivers.pause)


@reads(Nothing)
@require_POST
def resume(request: HttpRequest, code: str, webhook_id: int) -> HttpResponse:
    return _tap(request, code, webhook_id, receivers.resume)


@reads(Nothing)
@require_POST
def replace_secret(request: HttpRequest, code: str, webhook_id: int) -> HttpResponse:
    return _tap(request, code, webhook_id, receivers.replace_secret)


@reads(Nothing)
@require_POST
def remove(request: HttpRequest, code: str, webhook_id: int) -> HttpResponse:
    venue, director = access.venue_for(request, code, Power.DIRECT)
    asked = ask(request, director, "")
    outcome = change_venue(asked, venue.pk, lambda change: receivers.remove(change, webhook_id), alone=True)
    return respond(request, outcome, reverse("webhooks", args=[code]))


def _terms(request: HttpRequest, venue: Venue) -> receivers.Terms:
    """Before the change, which would keep the organisation locked while the name is looked up."""
    sent = inputs.Receiver.read(request.POST)
    if sent.address:
        receivers.require_real(venue)
        target = addresses.read(sent.address)
        _count_try(venue)
        addresses.permitted(target)
    return receivers.Terms(sent.name, sent.address, sent.subject, sent.in_full)


def _count_try(venue: Venue) -> None:
    if wait := throttle.WEBHOOK_TRIES.take(venue.pk):
        raise Refusal(f"That is a lot of tries. Wait {wait} seconds.")


def _tap(
    request: HttpRequest, code: str, webhook_id: int, service: Callable[[Change, int], str], *, is_a_try: bool = False
) -> HttpResponse:
    venue, director = access.venue_for(request, code, Power.DIRECT)

    def work(change: Change) -> str:
        if is_a_try:
            _count_try(venue)
        return service(change, webhook_id)

    outcome = change_venue(ask(request, director, ""), venue.pk, work)
    return respond(request, outcome, reverse("webhook", args=[code, webhook_id]))
