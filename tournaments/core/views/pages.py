"""A page or a sheet for the staff: what `staff.html` reads, beside what the page itself does."""

from collections.abc import Mapping
from typing import TypedDict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.core import access
from tournaments.core.screens.may import May
from tournaments.core.screens.navigation import Navigation
from tournaments.models import Event, Venue


class Frame(TypedDict):
    venue: Venue
    event: Event | None
    may: May
    socket: str
    navigation: Navigation


def staff_page(
    request: HttpRequest, venue: Venue, event: Event | None, template: str, context: Mapping[str, object]
) -> HttpResponse:
    may = May.of(access.powers(request, venue))
    route = request.resolver_match.url_name if request.resolver_match else None
    socket = f"/live/staff/{venue.code}/" if may.names else ""
    frame = Frame(venue=venue, event=event, may=may, socket=socket, navigation=Navigation(venue, event, may, route))
    return render(request, template, {**frame, **context})


def venue_page(request: HttpRequest, venue: Venue, template: str, context: Mapping[str, object]) -> HttpResponse:
    return staff_page(request, venue, None, template, context)
