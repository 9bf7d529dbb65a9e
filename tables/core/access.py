"""Who may deal at a table, and which topics each live screen may follow. A page and its socket both ask here."""

from collections.abc import Callable
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest

from tables.festivals import selectors as festivals
from tables.models import Table, Tablet, Television
from tables.reports.selectors import claims
from tables.seating.selectors import loans
from tournaments.core import access, sources, topics
from tournaments.core.whole_numbers import MAX_ID
from tournaments.models import Event, Power, Staff, sql
from tournaments.tokens import digest

TABLET_COOKIE = "floorcall_tablet"
TELEVISION_COOKIE = "floorcall_television"
_PAIRED = sql.Select(Tablet, "tablet.token_digest = %s AND tablet.table_id = %s", "dealer")


@dataclass(frozen=True)
class Dealer:
    staff: Staff | None
    tablet: Tablet | None  # None for staff who are signed in


def physical_table(key: str | int) -> Table:
    tables = Table.objects.select_related("venue")
    table = tables.filter(pk=key).first() if str(key).isdecimal() and int(key) <= MAX_ID else None
    if table is None:
        raise Http404
    return table


def tablet_at(request: HttpRequest, table_id: int) -> Tablet | None:
    token = access.device_token(request, TABLET_COOKIE)
    return _PAIRED.first(digest(token), table_id) if token else None


def dealer_at(request: HttpRequest, table: Table) -> Dealer:
    if tablet := tablet_at(request, table.pk):
        return Dealer(tablet.dealer if tablet.dealer and tablet.dealer.active else None, tablet)
    return Dealer(access.staff_at(request, table.venue, Power.DEAL), None)


def own_television(request: HttpRequest, key: str | int) -> Television:
    """The one that is asking, paired or not."""
    token = access.device_token(request, TELEVISION_COOKIE)
    television = Television.objects.filter(token_digest=digest(token)).first() if token else None
    if television is None or str(television.pk) != str(key):
        raise PermissionDenied("This is not that television. Open /tv on it to pair it.")
    return television


def _television(request: HttpRequest, key: str) -> list[str]:
    """Its socket also follows whatever its own topic holds."""
    pk = own_television(request, key).pk
    return [sources.television_access(pk), topics.television(pk), topics.television_banners(pk)]


def _televisions(request: HttpRequest, code: str) -> list[str]:
    venue, _ = access.venue_for(request, code, Power.FLOOR)
    return [sources.staff_access(venue.pk), topics.televisions(venue.pk)]


def _until_removed(event: Event) -> list[str]:
    """For a public screen. Those of the staff all follow their venue's guard."""
    return [sources.day_access(event.pk)] if event.tournament_id and event.day.number > 1 else []


def _lobby(request: HttpRequest, code: str) -> list[str]:
    event = access.public_event(code)
    sound = [topics.speaker(topics.UNPAIRED), topics.recordings(event.venue_id), topics.cues(event.pk)]
    shown = [topics.clock(event.pk), topics.lobby(event.pk), *sound, *topics.on_every_television(event.venue_id)]
    return [*_until_removed(event), *shown]


def _board(request: HttpRequest, code: str) -> list[str]:
    venue = access.public_venue(code)
    return [topics.board(venue.pk), *topics.on_every_television(venue.pk)]


def _festival(request: HttpRequest, code: str) -> list[str]:
    return [topics.festival(festivals.by_code(code).pk)]


def _days(request: HttpRequest, code: str) -> list[str]:
    event = access.public_event(code)
    return [*_until_removed(event), topics.days(event.pk)]


def _draw(request: HttpRequest, code: str) -> list[str]:
    event = access.public_event(code)
    return [*_until_removed(event), topics.draw(event.pk)]


def _play(request: HttpRequest, code: str) -> list[str]:
    event = access.public_event(code)
    player = access.player_at(request, event.venue)
    own = [sources.phone_access(player.pk), topics.player(event.pk, player.pk)] if player else []
    own = own or _stranger(request, event)
    return [*_until_removed(event), *own, topics.clock(event.pk), topics.heading(event.pk), topics.field(event.pk)]


def _stranger(request: HttpRequest, event: Event) -> list[str]:
    """A phone that waits for approval has no sign-up form, so either answer changes its topics, and it reloads."""
    claim = claims.latest(event, access.device_token(request, access.PHONE_COOKIE))
    if claim and claims.is_to_answer(claim):
        return [sources.phone_access(claim.entry.player_id)]
    return [topics.sign_up(event.pk)]


def _floor(request: HttpRequest, code: str) -> list[str]:
    event, _ = access.event_for(request, code, Power.WATCH)
    return [sources.staff_access(event.venue_id), topics.clock(event.pk), *topics.whole_floor(event.pk)]


def _desk(request: HttpRequest, code: str) -> list[str]:
    event, _ = access.event_for(request, code, Power.DESK)
    return [sources.staff_access(event.venue_id), topics.clock(event.pk), topics.desk(event.pk)]


def _settle_up(request: HttpRequest, code: str) -> list[str]:
    event, _ = access.event_for(request, code, Power.WATCH)
    return [sources.staff_access(event.venue_id), topics.settle_up(event.pk)]


def _staff_days(request: HttpRequest, code: str) -> list[str]:
    event, _ = access.event_for(request, code, Power.WATCH)
    return [sources.staff_access(event.venue_id), topics.staff_days(event.pk)]


def _staff(request: HttpRequest, code: str) -> list[str]:
    """A page with nothing live on it still has to hear that its reader's role has changed."""
    venue = access.public_venue(code)
    if not access.powers(request, venue):
        raise PermissionDenied("You are not on this venue's staff.")
    return [sources.staff_access(venue.pk)]


def _cash_floor(request: HttpRequest, code: str) -> list[str]:
    venue, _ = access.venue_for(request, code, Power.WATCH)
    return [sources.staff_access(venue.pk), topics.cash_floor(venue.pk)]


def _cash_lists(request: HttpRequest, code: str) -> list[str]:
    venue = access.public_venue(code)
    player = access.player_at(request, venue)
    own = [sources.phone_access(player.pk), topics.cash_places(venue.pk, player.pk)] if player else []
    return [*own, topics.cash_lists(venue.pk)]


def _dealer(request: HttpRequest, key: str) -> list[str]:
    table = physical_table(key)
    dealer_at(request, table)
    loan = loans.last(table.pk)
    event_id = loan.event_id if loan else topics.NO_EVENT
    guards = [sources.staff_access(table.venue_id), sources.table_access(table.pk)]
    return [*guards, topics.clock(event_id), topics.table(table.pk), topics.hand(table.pk)]


# Each gives a screen's topics, or raises PermissionDenied or Http404.
SCREENS: dict[str, Callable[[HttpRequest, str], list[str]]] = {
    "lobby": _lobby,
    "board": _board,
    "television": _television,
    "televisions": _televisions,
    "festival": _festival,
    "days": _days,
    "draw": _draw,
    "play": _play,
    "floor": _floor,
    "desk": _desk,
    "settle-up": _settle_up,
    "staff-days": _staff_days,
    "staff": _staff,
    "dealer": _dealer,
    "cash-floor": _cash_floor,
    "cash-lists": _cash_lists,
}


@dataclass(frozen=True)
class Allowed:
    """What a screen is drawn from. When it changes, the page is out of date."""

    topics: list[str]
    may: list[str]  # its reader's powers at the venue, as the page names them

    def is_same_page(self, other: "Allowed") -> bool:
        """A tablet goes from one event's clock to the next with no reloading."""
        ours, theirs = ([topic for topic in one.topics if not topic.startswith("clock:")] for one in (self, other))
        return (ours, self.may) == (theirs, other.may)


def allowed(request: HttpRequest, screen: str, key: str) -> Allowed:
    names = SCREENS[screen](request, key)
    is_staff = request.user.is_authenticated or access.DEMO_STAFF in request.session
    roles = list(access.roles(request)) if is_staff else []
    here = [staff for staff in roles if sources.staff_access(staff.venue_id) in names]
    return Allowed(names, sorted({power.name.lower() for staff in here for power in staff.powers}))
