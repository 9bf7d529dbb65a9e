"""The director makes, edits and deletes festivals."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from tables.festivals import inputs, services
from tables.festivals.screens import staff
from tournaments.core import access, addresses
from tournaments.core.change import Change, change_venue
from tournaments.core.inputs.common import Editing, Nothing
from tournaments.core.views.declaring import reads
from tournaments.core.views.editing import editing
from tournaments.core.views.pages import venue_page
from tournaments.core.views.taps import ask, get_or_post, respond
from tournaments.models import Power


@reads(inputs.FestivalDetails)
@get_or_post
def festivals(request: HttpRequest, code: str) -> HttpResponse:
    venue, director = access.venue_for(request, code, Power.DIRECT)
    if request.method == "GET":
        return venue_page(request, venue, "festival/list.html", staff.list_page(venue, timezone.now()))
    outcome = change_venue(ask(request, director, ""), venue.pk, lambda change: _save(request, change, None))
    made = outcome.logged and outcome.logged.data.get("festival")
    return respond(request, outcome, reverse("edit-festival", args=[code, made]) if made else "")


@reads(inputs.FestivalDetails, Editing)
@get_or_post
def edit(request: HttpRequest, code: str, festival_id: int) -> HttpResponse:
    venue, director = access.venue_for(request, code, Power.DIRECT)
    festival = get_object_or_404(venue.festivals, pk=festival_id)
    if request.method == "GET":
        address = addresses.origin(request) + reverse("festival", args=[festival.code])
        return venue_page(request, venue, "festival/edit.html", staff.edit_page(festival, address, timezone.now()))

    def work(change: Change) -> str:
        with editing(request, lambda: staff.stored(festival_id)):
            return _save(request, change, festival_id)

    return respond(request, change_venue(ask(request, director, ""), venue.pk, work), request.path)


@reads(Nothing)
@require_POST
def delete(request: HttpRequest, code: str, festival_id: int) -> HttpResponse:
    venue, director = access.venue_for(request, code, Power.DIRECT)
    outcome = change_venue(ask(request, director, ""), venue.pk, lambda change: services.delete(change, festival_id))
    return respond(request, outcome, reverse("festivals", args=[code]))


def _save(request: HttpRequest, change: Change, festival_id: int | None) -> str:
    sent = inputs.FestivalDetails.read(request.POST)
    return services.save(change, festival_id, sent.name, sent.description, sent.event)
