"""The room's televisions."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET

from tables.displays import inputs
from tables.displays.screens import lobby_seats
from tables.displays.screens.pages import BoardPage, LobbyPage
from tables.live.pages import live
from tables.live.store import Reader, for_one_use
from tournaments.core import access, addresses
from tournaments.core.views.declaring import reads
from tournaments.days.selectors import carried
from tournaments.entries import door_codes


@reads(inputs.ScreenKey)
@require_GET
def lobby(request: HttpRequest, code: str) -> HttpResponse:
    event = access.public_event(code)
    key = inputs.ScreenKey.read(request.GET).key
    if later := carried.went_on_to(event):
        is_trusted = door_codes.is_screen_key(event, key)
        return redirect(door_codes.lobby_path(later) if is_trusted else reverse("lobby", args=[later.code]))
    page = LobbyPage(**live(request, "lobby", code), event=event, address=_address(request, "play", code), key=key)
    return render(request, "lobby/page.html", page)


@reads(inputs.ScreenKey)
@require_GET
def door_code(request: HttpRequest, code: str) -> HttpResponse:
    """Empty unless staff opened the screen, by signing in or with the address on their Codes page."""
    event = access.public_event(code)
    key = inputs.ScreenKey.read(request.GET).key
    trusted = door_codes.is_screen_key(event, key) or access.powers(request, event.venue)
    shown = trusted and event.entry_open and event.rulebook.entries.shows_code
    now = timezone.now()
    part = {"door_code": shown and door_codes.current(event, now), "until": door_codes.lapses_at(now)}
    return render(request, "parts/door_code.html", part)


@require_GET
def seats(request: HttpRequest, code: str) -> HttpResponse:
    listed = lobby_seats.listed(Reader(for_one_use(), timezone.now()), access.public_event(code).pk)
    return render(request, "lobby/seat_rows.html", {"seats": listed})


@require_GET
def board(request: HttpRequest, code: str) -> HttpResponse:
    venue = access.public_venue(code)
    page = BoardPage(**live(request, "board", code), venue=venue, address=_address(request, "events", code))
    return render(request, "lobby/board.html", page)


@require_GET
def lobby_invitation(request: HttpRequest, code: str) -> HttpResponse:
    return _invitation(request, "play", access.public_event(code).code)


@require_GET
def board_invitation(request: HttpRequest, code: str) -> HttpResponse:
    return _invitation(request, "events", access.public_venue(code).code)


def _invitation(request: HttpRequest, route: str, code: str) -> HttpResponse:
    return render(request, "television/invitation.html", {"address": _address(request, route, code)})


def _address(request: HttpRequest, route: str, code: str) -> str:
    return addresses.origin(request) + reverse(route, args=[code])
