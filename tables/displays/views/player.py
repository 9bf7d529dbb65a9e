"""The public pages: the list of events, a player's own page, and an event's terms and results."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET

from rules_engine.games import Game, Limit
from rules_engine.structure.blinds import Level
from tables.displays.views.phone_taps import with_token
from tables.live.pages import live
from tournaments.core import access, addresses
from tournaments.core.access import PHONE_COOKIE
from tournaments.core.kinds import Kind
from tournaments.entries.selectors import field
from tournaments.events.selectors import chart, events, timeline
from tournaments.models import Action, Event, ReplacedPhone, Venue
from tournaments.players.selectors import players


@require_GET
def event_list(request: HttpRequest, code: str) -> HttpResponse:
    venue = access.public_venue(code)
    player = access.player_at(request, venue)
    mine = set(player.entries.exclude(status="cancelled").values_list("event", flat=True)) if player else set()
    rows = [(event, field.summary(event), event.pk in mine) for event in events.current(venue, timezone.now())[:50]]
    return render(request, "player/events.html", {"venue": venue, "rows": rows, "cash_games": events.cash_games(venue)})


@require_GET
def page(request: HttpRequest, code: str) -> HttpResponse:
    event = access.public_event(code, Kind.EITHER)
    if event.is_cash:
        return redirect("cash-lists", event.venue.code)
    if not event.phone_seen and _is_another_device(request):
        Event.objects.filter(pk=event.pk).update(phone_seen=True)
    context = {"event": event, "venue": event.venue, "replaced": replaced(request, event.venue)}
    response = render(request, "player/page.html", context | live(request, "play", code))
    return with_token(request, response)


@require_GET
def terms(request: HttpRequest, code: str) -> HttpResponse:
    event = access.public_event(code)
    structure, bands = event.structure, event.payouts.bands
    context = {
        "event": event,
        "venue": event.venue,
        "field": field.summary(event),
        "entry_closes": timeline.entry_closes(event),
        "stages": [(structure.level_number(i), s, isinstance(s, Level)) for i, s in enumerate(structure.stages)],
        "bands": list(zip(bands, [*(band.min_entries - 1 for band in bands[1:]), None], strict=True)),
        "changes": event.log.filter(action=Action.FORMAT_APPROVED).order_by("pk"),
        "sections": event.rulebook.sections,
        "not_in_play": event.rulebook.betting.not_in_play(Game(event.game), Limit(event.limit)),
    }
    return render(request, "player/terms.html", context)


@require_GET
def results(request: HttpRequest, code: str) -> HttpResponse:
    event = access.public_event(code)
    summary = field.summary(event)
    context = {"event": event, "venue": event.venue, "field": summary, "results": field.results(event, summary)}
    context["chart"] = chart.field_over_time(event, timezone.now())
    return render(request, "player/results.html", context)


def replaced(request: HttpRequest, venue: Venue) -> ReplacedPhone | None:
    return players.replaced_phones(access.device_token(request, PHONE_COOKIE), venue.organisation_id).first()


def _is_another_device(request: HttpRequest) -> bool:
    remote, agent = request.META.get("REMOTE_ADDR", ""), request.headers.get("User-Agent", "")
    return "Mobi" in agent or not addresses.is_own(remote)
