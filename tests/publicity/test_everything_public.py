"""Walks every route, topic and API answer that anybody can read. A new one is covered by being registered."""

import re
from inspect import signature

import pytest
from django.urls import reverse

from tables.core.access import TELEVISION_COOKIE
from tables.live import feeds
from tables.live.kinds import KINDS
from tests.api.anybody import public_paths
from tests.api.program import Program
from tests.cash.game import CashGame
from tests.days import Days, bag_up, draw_day, open_day
from tests.factories import Night
from tests.publicity.house import AT_THE_DESK, LEFT_TO_PLAY, ON_PHONES, SHARES, STACKS, STRICTEST, House, live
from tests.routes import ROUTES, served
from tests.tables.days.flights import entry, start
from tests.televisions import Screen
from tests.web import Visitor
from tournaments.publicity.selectors import EVERYTHING

pytestmark = pytest.mark.django_db

FOR_STAFF = {"table", "hand", "floor", "room", "desk", "settle_up", "cash_floor", "televisions"}
READER = ON_PHONES[1]  # who may see their own name, and has no stack or share
LISTED = ("Gwendolyn Harrowgate", "Ignatius Jellicoe", "Kasimir Longstaffe", "Marisol Nethercott", "Osric Pemberley")
NAMES = [word for name in (*AT_THE_DESK, ON_PHONES[0], *LISTED) for word in name.split()]
WON = [cents // 100 for cents in (*SHARES, SHARES[0] + LEFT_TO_PLAY)]
PARTS = served()
SECRETS = {
    "name": re.compile("|".join(NAMES), re.IGNORECASE),
    "stack": re.compile("|".join(rf"(?<![\w.])(?:{chips}|{chips:,})\b" for chips in STACKS)),
    # As money, in cents, as a formula's value, and as a profit.
    "share": re.compile("|".join(rf"\${won}\b|\b{won}00\b|= {won}\b|[+−]\${abs(won - 100)}\b" for won in WON)),
}


class Walk:
    def __init__(self, choices):
        self.house = house = House(choices)
        self.cash = CashGame(venue=house.venue, now=None, table=9)
        self.cash.do(self.cash.buying_in(self.cash.add(LISTED[0]), 1, table=9))
        self.cash.add(LISTED[1])
        self.full = Night(venue=house.venue, now=None, capacity=2)
        for name in ("Sample player", *LISTED[2:]):
            self.full.add(name, paid=False)
        self.full.cancel(self.full.event.entries.earliest("number"))  # so that one is called, and one still waits
        self.screen = Screen(house.night)
        house.phones[READER].cookies.load({TELEVISION_COOKIE: self.screen.token})
        self.festival = house.venue.festivals.create(name="Sample festival")
        self.festival.events.add(house.night.event_id, self.full.event_id)
        self.found = set()

    def look(self, *nights):
        for night in nights:
            for where, text in (*self._pages(night), *self._topics(night), *self._answers(night)):
                self.found |= {(what, where, seen) for what, secret in SECRETS.items() for seen in secret.findall(text)}

    def _pages(self, night):
        house = self.house
        parts = {"venue": house.venue.code, "event": night.code, "league": house.league.code}
        parts |= {"player_id": house.entry(AT_THE_DESK[0]).player_id, "television_id": self.screen.pk}
        parts |= {"festival": self.festival.code}
        for route, (allowed, first) in ROUTES.items():
            names = [name for name in (first, *PARTS[route][1:]) if name]
            if allowed & {"player", "television"} and parts.keys() >= set(names):
                response = house.phones[READER].get(reverse(route, args=[parts[name] for name in names]))
                yield route, response.content.decode(errors="replace")
        yield "play, on a new phone", Visitor().get(reverse("play", args=[night.code])).content.decode()

    def _topics(self, night):
        house = self.house
        ids = {"event_id": night.event_id, "venue_id": house.venue.pk, "league_id": house.league.pk}
        ids |= {"player_id": house.entry(READER).player_id, "television_id": self.screen.pk}
        ids |= {"festival_id": self.festival.pk}
        for kind in KINDS.keys() - FOR_STAFF:
            _, *names = signature(KINDS[kind].project).parameters
            if night is not self.cash or "event_id" not in names:
                yield kind, live(":".join([kind, *(str(ids[name]) for name in names)]))
        for kind in feeds.KINDS:
            yield kind, live(f"{kind}:{night.event_id}")

    def _answers(self, night):
        house = self.house
        for name, path in public_paths(night, house.league, self.festival).items():
            response = Program().get(path)
            assert response.status_code == 200, path
            yield name, response.content.decode()

    def through_the_night(self):
        house = self.house
        self.look(house.night, self.full)
        house.night.draw()
        self.look(house.night)
        house.start()
        self.look(house.night)
        for step in (house.play, house.deal, house.finish):
            step()
            self.look(house.night)
        return self.found

    def through_the_days(self):
        house = self.house
        days = Days(flights=1, venue=house.venue, now=None, starting_stack=10_000, entry_levels=0)
        flight, later = days.flights[0], days.later[0]
        self.festival.events.add(flight.event_id)
        start(flight, *AT_THE_DESK, ON_PHONES[0])
        bag_up(flight, {entry(flight, name): chips for name, chips in zip(AT_THE_DESK, STACKS, strict=True)})
        self.look(flight, later)
        for step in (draw_day, open_day):
            step(later)
            self.look(later)
        return self.found


def test_the_strictest_house_shows_no_name_stack_or_share_all_night():
    assert Walk(STRICTEST).through_the_night() == set()


def test_the_strictest_house_shows_no_name_or_stack_between_days():
    assert Walk(STRICTEST).through_the_days() == set()


@pytest.mark.soak
def test_the_walk_finds_them_between_days_in_an_open_house():
    found = {(what, where) for what, where, _ in Walk(EVERYTHING).through_the_days()}
    assert found >= {(what, where) for what in ("name", "stack") for where in ("draw", "public-draw", "lobby")}
    assert found >= {(what, where) for what in ("name", "stack") for where in ("list_bags", "list_through")}


def test_the_walk_finds_them_all_in_an_open_house():
    walk = Walk(EVERYTHING)
    walk.house.start()
    walk.house.play()
    walk.look(walk.house.night)
    walk.house.deal()
    assert SECRETS["share"].search(live(f"feed_prizes:{walk.house.night.event_id}"))
    walk.house.finish()
    walk.look(walk.house.night)
    found = {(what, where) for what, where, _ in walk.found}
    assert found >= {("stack", "lobby"), *(("name", where) for where in ("player", "board", "standings", "festival"))}
    assert found >= {("name", "feed_seats"), ("name", "feed_results"), ("share", "feed_results")}
    assert found >= {("share", where) for where in ("lobby", "public-results", "public-record", "league-player")}
    embeds = [f"embed-{subject}-{shown}" for subject in ("venue", "event") for shown in ("results", "clock", "stream")]
    assert found >= {("name", "embed-league-standings"), *((what, one) for what in ("name", "share") for one in embeds)}
    named = ("list_seats", "list_results", "list_standings", "list_cash_lists")
    assert found >= {("stack", "get_leaders"), ("share", "list_results"), *(("name", where) for where in named)}
