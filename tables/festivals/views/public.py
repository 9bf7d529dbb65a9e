"""The public pages of a festival, of a tournament's days, and of a later day's draw."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from tables.festivals import selectors
from tables.festivals.screens.pages import DrawPage, SchedulePage
from tables.live.pages import live
from tournaments.core import access, addresses
from tournaments.days.selectors import days


@require_GET
def festival(request: HttpRequest, code: str) -> HttpResponse:
    found = selectors.by_code(code)
    address = addresses.origin(request) + request.path
    page = SchedulePage(
        **live(request, "festival", code), venue=found.venue, name=found.name, address=address, part_of=[]
    )
    return render(request, "festival/page.html", page)


@require_GET
def tournament(request: HttpRequest, code: str) -> HttpResponse:
    event = access.public_event(code)
    if event.tournament is None:
        return redirect("play", code)
    page = SchedulePage(
        **live(request, "days", code),
        venue=event.venue,
        name=event.tournament.name,
        address=addresses.origin(request) + request.path,
        part_of=list(selectors.of_tournament(event.tournament.pk)),
    )
    return render(request, "festival/page.html", page)


@require_GET
def draw(request: HttpRequest, code: str) -> HttpResponse:
    """A first day has no draw from bags, so its address leads to the next day's."""
    event = access.public_event(code)
    if event.tournament_id is None:
        return redirect("public-seats", code)
    if event.day.number == 1:
        following = days.next_day(event)
        return redirect("public-draw", following.code) if following else redirect("public-days", code)
    page = DrawPage(**live(request, "draw", code), venue=event.venue, event=event)
    return render(request, "festival/draw.html", page)
