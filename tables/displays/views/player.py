"""The public pages: the list of events, a player's own page, and the lobby's displays."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from rules_engine.games import Game, Limit
from rules_engine.structure.blinds import Level
from tables.core.inputs import OfEntry
from tables.core.services.act import Work, act
from tables.desk.services import desk
from tables.displays import inputs
from tables.displays.selectors import public
from tables.live.pages import live
from tournaments.accounts.services import links
from tournaments.core import access, addresses, throttle
from tournaments.core.access import PHONE_COOKIE
from tournaments.core.change import EventChange, Outcome
from tournaments.core.inputs.common import Nothing
from tournaments.core.kinds import Kind
from tournaments.core.views.declaring import reads
from tournaments.core.views.errors import problem, too_often
from tournaments.core.views.taps import ask, respond
from tournaments.entries import door_codes
from tournaments.entries.selectors import field
from tournaments.events.selectors import chart, events, timeline
from tournaments.models import Action, Event, Link, ReplacedPhone, Request, Venue
from tournaments.players.selectors import players
from tournaments.tokens import new_token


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


@reads(inputs.SignUp)
@require_POST
def register(request: HttpRequest, code: str) -> HttpResponse:
    return phone_tap(request, access.public_event(code), lambda change: sign_up(request, change))


def sign_up(request: HttpRequest, change: EventChange) -> str:
    sent = inputs.SignUp.read(request.POST)
    return desk.sign_up(
        change,
        access.device_token(request, PHONE_COOKIE),
        sent.name,
        code=sent.code,
        declared=sent.declared,
        email=sent.email,
        shown=sent.shown,
        address=throttle.address(request),
    )


@reads(OfEntry)
@require_POST
def withdraw(request: HttpRequest, code: str) -> HttpResponse:
    def work(change: EventChange) -> str:
        return desk.withdraw(change, access.device_token(request, PHONE_COOKIE), OfEntry.read(request.POST).entry)

    return phone_tap(request, access.public_event(code), work)


@reads(Nothing)
@require_POST
def forget(request: HttpRequest, code: str) -> HttpResponse:
    token = access.device_token(request, PHONE_COOKIE)
    return phone_tap(request, access.public_event(code), lambda change: desk.forget_phone(change, token))


@reads(Nothing)
@require_http_methods(["GET", "POST"])
def connect_phone(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find(Link.Kind.PHONE, token, timezone.now())
    if link is None or link.entry is None:
        return _spent_link(request)
    mine = access.device_token(request, PHONE_COOKIE)
    if request.method == "GET":
        context = {"entry": link.entry, "ousted": public.others_entry(mine, link.entry)}
        return with_token(request, render(request, "player/connect.html", context))
    return phone_tap(request, link.entry.event, lambda change: desk.connect_phone(change, link, mine))


def _spent_link(request: HttpRequest) -> HttpResponse:
    """The tap that spent it may be trying again, because its reply was lost."""
    used = Request.objects.filter(key=ask(request, None, "phone").key, logged__action=Action.PHONE_CONNECTED)
    for message, code in used.values_list("message", "logged__event__code"):
        return respond(request, Outcome(True, message), goto=reverse("play", args=[code]))
    return problem(request, 410, links.SPENT)


@reads(inputs.ScreenKey)
@require_GET
def lobby(request: HttpRequest, code: str) -> HttpResponse:
    event = access.public_event(code)
    address = addresses.origin(request) + reverse("play", args=[code])
    context = {"event": event, "address": address, "key": inputs.ScreenKey.read(request.GET).key}
    return render(request, "lobby/page.html", context | live(request, "lobby", code))


@reads(inputs.ScreenKey)
@require_GET
def door_code(request: HttpRequest, code: str) -> HttpResponse:
    """Empty unless staff opened the screen, by signing in or with the address on their Codes page."""
    event = access.public_event(code)
    trusted = door_codes.is_screen_key(event, inputs.ScreenKey.read(request.GET).key) or access.powers(
        request, event.venue
    )
    shown = trusted and event.entry_open and event.rulebook.entries.shows_code
    return render(request, "parts/door_code.html", {"door_code": shown and door_codes.current(event, timezone.now())})


@require_GET
def board(request: HttpRequest, code: str) -> HttpResponse:
    venue = access.public_venue(code)
    address = addresses.origin(request) + reverse("events", args=[code])
    return render(request, "lobby/board.html", {"venue": venue, "address": address, **live(request, "board", code)})


def replaced(request: HttpRequest, venue: Venue) -> ReplacedPhone | None:
    return players.replaced_phones(access.device_token(request, PHONE_COOKIE), venue.organisation_id).first()


def with_token(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """The phone gets its token with the page, so that a lost reply to registering cannot lose the entry."""
    access.keep_device_token(response, PHONE_COOKIE, access.device_token(request, PHONE_COOKIE) or new_token())
    return response


def phone_tap(request: HttpRequest, event: Event, work: Work, goto: str = "") -> HttpResponse:
    if not (token := access.device_token(request, PHONE_COOKIE)):
        return respond(
            request, Outcome(False, "This browser keeps no cookies. Allow them and reload, or see the desk.")
        )
    if wait := throttle.take((throttle.PHONE, token), (throttle.PHONES_FROM, throttle.address(request))):
        return too_often(request, "Too many tries from this phone or network", wait)
    outcome = act(ask(request, None, "phone"), event.pk, work)
    return respond(request, outcome, goto=goto or reverse("play", args=[event.code]))


def _is_another_device(request: HttpRequest) -> bool:
    remote, agent = request.META.get("REMOTE_ADDR", ""), request.headers.get("User-Agent", "")
    return "Mobi" in agent or not addresses.is_own(remote)
