"""The history on a player's phone: their own record, and whatever the director has made public."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from tournaments.core import access
from tournaments.core.views.declaring import reads
from tournaments.core.whole_numbers import MAX_ID
from tournaments.models import Player, Venue
from tournaments.records import inputs
from tournaments.records.screens.record import record_page
from tournaments.records.screens.table import table_page
from tournaments.records.selectors import outings, scope
from tournaments.records.selectors.all_time import all_time, short_names
from tournaments.records.views.asking import dates_of


@reads(inputs.Dates)
@require_GET
@never_cache
def own_record(request: HttpRequest, code: str) -> HttpResponse:
    """The address names no player, so sharing it shows nobody else this record."""
    venue = access.public_venue(code)
    if (player := access.player_at(request, venue)) is None:
        return render(request, "history/unknown_phone.html", {"venue": venue})
    dates = dates_of(request, venue)
    page = record_page(scope.for_own_record(venue, dates.span), dates, player, request.GET.get("page"))
    return render(request, "history/public_record.html", {**page, "venue": venue, "name": player.name, "is_mine": True})


@reads(inputs.Dates, inputs.Sorting)
@require_GET
def table(request: HttpRequest, code: str) -> HttpResponse:
    venue = _publishing(code)
    dates, sent, visitor = dates_of(request, venue), inputs.Sorting.read(request.GET), access.player_at(request, venue)
    mine = visitor.pk if visitor else None
    totals = all_time(scope.for_public(venue, dates.span), mine)
    page = table_page(totals, dates, sent, venue.currency, request.GET.get("page"), mine)
    return render(request, "history/public_table.html", {**page, "venue": venue, "is_known": bool(visitor)})


@reads(inputs.Dates)
@require_GET
def record(request: HttpRequest, code: str, player_id: int) -> HttpResponse:
    venue = _publishing(code)
    player = get_object_or_404(Player, organisation=venue.organisation_id, pk=min(player_id, MAX_ID))
    dates = dates_of(request, venue)
    if player == access.player_at(request, venue):
        return redirect(reverse("own-record", args=[code]) + dates.query)
    if not outings.outings(scope.for_public(venue), player.pk):  # not even their name is public
        raise Http404
    public = scope.for_public(venue, dates.span)
    page = record_page(public, dates, player, request.GET.get("page"))
    name = short_names(public).get(player.pk) if public.choices.shortens else None
    name = name or public.choices.word(player.name)
    return render(request, "history/public_record.html", {**page, "venue": venue, "name": name, "is_mine": False})


def _publishing(code: str) -> Venue:
    venue = access.public_venue(code)
    if not venue.has_public_history:
        raise Http404
    return venue
