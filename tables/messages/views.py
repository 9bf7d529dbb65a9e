"""The Messages page. The floor keeps the ticker, and the director the sponsors."""

from collections.abc import Callable
from datetime import date

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from rules_engine.errors import Refusal
from tables.messages import inputs, screens, services
from tables.messages.inputs import Ends
from tournaments.core import access
from tournaments.core.change import Change, Outcome, change_venue
from tournaments.core.names import clean_name
from tournaments.core.views.declaring import reads
from tournaments.core.views.pages import venue_page
from tournaments.core.views.taps import ask, respond
from tournaments.looks.pictures.checking import checked
from tournaments.models import Picture, Power


@require_GET
def page(request: HttpRequest, code: str) -> HttpResponse:
    venue, _ = access.venue_for(request, code, Power.FLOOR)
    return venue_page(request, venue, "director/televisions/messages.html", screens.page(venue, timezone.now()))


@reads(inputs.NewMessage)
@require_POST
def add_message(request: HttpRequest, code: str) -> HttpResponse:
    def work(change: Change) -> str:
        sent = inputs.NewMessage.read(request.POST)
        return services.add_message(change, sent.text, _last_day(change, sent))

    return _tap(request, code, Power.FLOOR, work)


@reads(inputs.Placing)
@require_POST
def place_message(request: HttpRequest, code: str) -> HttpResponse:
    def work(change: Change) -> str:
        sent = inputs.Placing.read(request.POST)
        return services.place_message(change, sent.row, sent.above)

    return _tap(request, code, Power.FLOOR, work)


@reads(inputs.OfRow)
@require_POST
def remove_message(request: HttpRequest, code: str) -> HttpResponse:
    def work(change: Change) -> str:
        return services.remove_message(change, inputs.OfRow.read(request.POST).row)

    return _tap(request, code, Power.FLOOR, work)


@reads(inputs.NewSponsor)
@require_POST
def add_sponsor(request: HttpRequest, code: str) -> HttpResponse:
    access.venue_for(request, code, Power.DIRECT)
    try:  # before the change, which would keep the venue locked for as long as the picture takes
        name = clean_name(inputs.NewSponsor.read(request.POST).name)
        picture = checked(request.FILES.get("picture"), Picture.Purpose.SPONSOR)
    except Refusal as refusal:
        return respond(request, Outcome(False, refusal.message))
    return _tap(request, code, Power.DIRECT, lambda change: services.add_sponsor(change, name, picture))


@reads(inputs.Placing)
@require_POST
def place_sponsor(request: HttpRequest, code: str) -> HttpResponse:
    def work(change: Change) -> str:
        sent = inputs.Placing.read(request.POST)
        return services.place_sponsor(change, sent.row, sent.above)

    return _tap(request, code, Power.DIRECT, work)


@reads(inputs.OfRow)
@require_POST
def remove_sponsor(request: HttpRequest, code: str) -> HttpResponse:
    def work(change: Change) -> str:
        return services.remove_sponsor(change, inputs.OfRow.read(request.POST).row)

    return _tap(request, code, Power.DIRECT, work)


def _last_day(change: Change, sent: inputs.NewMessage) -> date | None:
    if sent.ends is Ends.TONIGHT:
        return services.tonight(change)
    if sent.ends is not Ends.DAY:
        return None
    if (last_day := sent.last_day()) is None:
        raise Refusal("Choose the message's last day.")
    return last_day


def _tap(request: HttpRequest, code: str, power: Power, work: Callable[[Change], str]) -> HttpResponse:
    venue, staff = access.venue_for(request, code, power)
    return respond(request, change_venue(ask(request, staff, ""), venue.pk, work), reverse("messages", args=[code]))
