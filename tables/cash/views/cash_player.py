"""The lists on a player's phone, and a game's rules."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from rules_engine.errors import Refusal
from rules_engine.rules.sections.cash import SHARED
from tables.cash.services import lists
from tables.core.inputs import OfEntry
from tables.desk.services import desk
from tables.displays.inputs import SignUp
from tables.displays.views.phone_taps import own_part, phone_tap, sign_up, with_token
from tables.displays.views.player import replaced
from tables.live.pages import live
from tournaments.core import access, topics
from tournaments.core.change import EventChange, change_venue
from tournaments.core.inputs.common import Nothing
from tournaments.core.kinds import Kind
from tournaments.core.views.declaring import reads
from tournaments.core.views.taps import ask, respond
from tournaments.events.selectors.events import cash_games
from tournaments.models import Entry, Event, Player, Venue
from tournaments.players.selectors import players


@require_GET
def page(request: HttpRequest, code: str) -> HttpResponse:
    venue = access.public_venue(code)
    context = _about(access.player_at(request, venue), venue) | {"replaced": replaced(request, venue)}
    return with_token(request, render(request, "cash/lists.html", context | live(request, "cash-lists", code)))


@require_GET
def terms(request: HttpRequest, code: str) -> HttpResponse:
    event = access.public_event(code, Kind.CASH)
    book = event.rulebook
    idle = {book.betting.cite("antes"), *book.betting.not_in_play(event.stake.game, event.stake.limit)}
    rules = event.cash_rules
    idle |= {rules.cite(f"{end}_{kind}_bet") for end in ("least", "most") for kind in ("fixed", "spread")}
    betting = [book.betting.cite(name) for name in (*book.betting.fixed, *SHARED["betting"])]
    context = {
        "event": event,
        "venue": event.venue,
        "buy_in": event.cash_rules.buy_in_range(event.stake),
        "sections": [
            (rules.title, [sentence for sentence in rules.sentences() if sentence not in idle]),
            (book.entries.title, [book.entries.cite(name) for name in (*SHARED["entries"], "bans")]),
            (book.betting.title, [sentence for sentence in betting if sentence not in idle]),
            ("Conduct", [*(rule.sentence for rule in book.conduct.rules), book.conduct.cite("overrule")]),
        ],
    }
    return render(request, "cash/terms.html", context)


@reads(SignUp)
@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    event = access.public_event(code, Kind.CASH)

    def work(change: EventChange) -> str:
        sign_up(request, change)
        return ""

    def redraw(player: Player) -> list[str]:
        context = _about(player, event.venue)
        own = own_part(topics.cash_places(event.venue_id, player.pk))
        return [own, render_to_string("cash/questions.html", context), render_to_string("cash/not_me.html", context)]

    return phone_tap(request, event, work, _lists(event), redraw)


@reads(OfEntry)
@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    event = access.public_event(code, Kind.CASH)

    def work(change: EventChange) -> str:
        entry = change.entry(OfEntry.read(request.POST).entry)
        if entry.player != access.player_at(request, event.venue):
            raise Refusal("That place is not yours.")
        return lists.remove(change, entry, Entry.Why.WITHDREW)

    return phone_tap(request, event, work, _lists(event))


@reads(Nothing)
@require_POST
def forget(request: HttpRequest, code: str) -> HttpResponse:
    venue, token = access.public_venue(code), access.device_token(request, access.PHONE_COOKIE)
    outcome = change_venue(ask(request, None, "phone"), venue.pk, lambda change: desk.forget_phone(change, token))
    return respond(request, outcome, goto=reverse("cash-lists", args=[code]))


def _about(player: Player | None, venue: Venue) -> dict[str, object]:
    """Who the phone's owner is, and what a list still has to ask them."""
    asked = {words: None for game in cash_games(venue) for words in players.declarations(game, player)}
    return {"venue": venue, "player": player, "declarations": list(asked), "asks_email": settings.MAIL_CONFIGURED}


def _lists(event: Event) -> str:
    return reverse("cash-lists", args=[event.venue.code])
