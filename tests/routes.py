"""Every route, who may use it, and a running event with one of each kind of visitor to try them on."""

from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from rules_engine.rules.rulebook import preset
from tables.core.access import TABLET_COOKIE, TELEVISION_COOKIE
from tables.hands.services import modes
from tables.models import SoundFile, Tablet
from tests.dealer import Dealer
from tests.factories import Night, StaffFactory, VenueFactory
from tests.leagues.club import league_around
from tests.records.past import past_night
from tests.televisions import Screen
from tests.web import Visitor
from tests.who_may import (
    accounts,
    cash,
    dealer,
    desk,
    door,
    floor,
    leagues,
    operations,
    own_account,
    own_page,
    public,
    records,
    reminders,
    screens,
    setup,
    tickets,
    venues,
)
from tests.who_may.roles import ANYBODY, DEAL, DESK, FLOOR, STAFF, TELEVISION, WATCH
from tournaments.core.access import PHONE_COOKIE
from tournaments.models import Role, Venue
from tournaments.tokens import digest, new_token

# Who may use the routes, and what the first part of their address names.
_AREAS = (accounts, cash, dealer, desk, door, floor, leagues, operations, public, records, screens, setup, tickets)
_AREAS += (own_page,)
_AREAS += (own_account,)
_AREAS += (reminders, venues)
_GROUPS = [group for area in _AREAS for group in area.GROUPS]
ROUTES = {name: (allowed, names) for allowed, names, routes in _GROUPS for name in routes.split()}
SOCKETS = {
    "lobby": (ANYBODY, "event"),
    "board": (ANYBODY, "venue"),
    "television": (TELEVISION, "television_id"),
    "televisions": (FLOOR, "venue"),
    "festival": (ANYBODY, "festival"),
    "days": (ANYBODY, "event"),
    "draw": (ANYBODY, "event"),
    "play": (ANYBODY, "event"),
    "floor": (WATCH, "event"),
    "desk": (DESK, "event"),
    "settle-up": (WATCH, "event"),
    "staff-days": (WATCH, "event"),
    "staff": (STAFF, "venue"),
    "dealer": (DEAL, "table"),
    "cash-floor": (WATCH, "venue"),
    "cash-lists": (ANYBODY, "venue"),
}


def served(patterns=None):
    """The name of each route that the product serves, and the parts of its address."""
    found = {}
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        parts = list(pattern.pattern.converters)
        if isinstance(pattern, URLResolver):
            found |= {name: parts + rest for name, rest in served(pattern.url_patterns).items()}
        else:
            found[pattern.name] = parts
    return found


class Cast:
    def __init__(self):
        self.night = night = Night.at_tables({1: 4, 2: 4}, now=None, table_size=4, capacity=9)
        self.loan, venue = night.table(1), night.venue
        next_door = VenueFactory(organisation=venue.organisation)
        self.staff = {role.value: StaffFactory(venue=venue, role=role) for role in Role} | {
            "former director": StaffFactory(venue=venue, active=False),
            "director next door": StaffFactory(venue=next_door),
            "host next door": StaffFactory(venue=next_door, role=Role.HOST),
            "rival director": StaffFactory(),
        }
        self.cookies = {"player": {PHONE_COOKIE: new_token()}}
        for who, table in (("tablet", self.loan), ("other tablet", night.table(2))):
            self.cookies[who] = {TABLET_COOKIE: (token := new_token())}
            Tablet.objects.create(token_digest=digest(token), table=table.table, paired_at=timezone.now())
        self.visitor("player").do("register", night.code, name="Sample phone")
        past = Dealer(night, 2).track()
        past.deal()
        past.fold_round()
        night.do(night.tap(2, modes.stop_tracking))
        league = league_around(night)
        imported = past_night(venue, {night.at(1, 1).name: {"prize": 4000, "spent": 2000}})
        Venue.objects.filter(pk=venue.pk).update(public_history=Venue.Published.MONEY)
        screen = Screen(night)
        self.cookies["television"] = {TELEVISION_COOKIE: screen.token}
        festival = venue.festivals.create(name="Sample festival")
        festival.events.add(night.event_id)
        self.parts = {
            "festival": festival.code,
            "festival_id": festival.pk,
            "television_id": screen.pk,
            "night_id": imported.pk,
            "import_id": imported.imported_id,
            "league": league.code,
            "league_id": league.pk,
            "player_id": night.at(1, 1).player_id,
            "rules_id": venue.organisation.rulebooks.create(data=preset("standard").model_dump(mode="json")).pk,
            "hand_id": past.hand.pk,
            "recording": SoundFile.objects.create(venue=venue, sound="level", digest="sample", seconds=1).digest,
            "webhook_id": venue.webhooks.create(name="Sample webhook", served_at=timezone.now()).pk,
            "token": new_token(),
            "venue": venue.code,
            "event": night.code,
            "table": self.loan.table_id,
            "loan": self.loan.pk,
            "entry_id": night.at(1, 1).pk,
            "number": 1,
        }

    def visitor(self, who):
        visitor = Visitor(self.staff.get(who))
        visitor.cookies.load(self.cookies.get(who, {}))
        return visitor

    def address(self, route):
        first, rest = ROUTES[route][1], served()[route][1:]
        return reverse(route, args=[self.parts[part] for part in (first, *rest) if part])
