"""A sample festival, which a browser test takes from its first flight to its second day."""

from datetime import timedelta
from itertools import islice
from random import Random

from django.db import transaction
from django.utils import timezone

from rules_engine.room.seating import Spot
from tables.bagging.services import last_hands
from tables.days.services import draw
from tables.seating.services import seats
from tables.simulation.sample import names
from tests.days import Days, alone, bag_up, open_day
from tests.factories import Night, VenueFactory
from tests.festivals.reading import festival_of
from tests.lobbies import bust_down_to, close_entry, plan
from tests.looks import samples
from tests.looks.themes import set_look
from tests.publicity.house import choose
from tests.tables.days.flights import entry, start
from tests.televisions import Screen, slide
from tournaments.accounts.services import links
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.models import Link, Player
from tournaments.players.services import players
from tournaments.publicity.selectors import Choices, Names
from tournaments.tokens import new_token


class SampleFestival:
    @transaction.atomic
    def begin(self, in_a_flight=12):
        """Returns the codes of the festival, the first flight and day 2."""
        venue, now = VenueFactory(name="Sample Card Club"), timezone.now()
        self.names = list(islice(names(), in_a_flight))
        feeder = Night(venue=venue, now=None, name="Sample satellite", **plan(method="seats", seat_value=100))
        turbo = Night(venue=venue, now=None, name="Sample opening turbo", buy_in=80_00)
        start(turbo, *self.names[:6])
        bust_down_to(close_entry(turbo), 1)
        terms = {"buy_in": 500_00, "fee": 50_00, "starting_stack": 40_000, "reentries": 1, "capacity": in_a_flight + 20}
        self.days = Days(venue=venue, now=None, percent=15, **terms, **plan(guarantee=2_500_000))
        self.first, self.later = self.days.flights[0], self.days.later[0]
        closer = Night(venue=venue, now=None, name="Sample closing deepstack", starts_at=now + timedelta(days=2))
        start(self.first, *self.names)
        words = "Three days of sample poker, with a satellite and a two-flight main event.\nDoors open an hour early."
        festival = festival_of(feeder, turbo, self.first, closer, name="Sample Winter Poker Open", description=words)
        return festival.code, self.first.code, self.later.code

    def dress(self):
        set_look(self.days.venue, "midnight", accent="#c2185b", logo=samples.logo())

    def staff_links(self):
        link = links.issue(Link.Kind.DEMO, timezone.now(), staff=self.days.director)
        return f"/demo/{link}/", f"/venue/{self.days.venue.code}/"

    def phone(self, index):
        players.recognise(Player.objects.get(name=self.names[index]), token := new_token())
        return self.names[index], token

    def television(self, view):
        return Screen(self.first).show(slide(view, self.first)).token

    def bust(self, index):
        close_entry(self.first).bust(field.in_play(self.first.event).get(player__name=self.names[index]))

    def call_last_hands(self):
        self.first.do(lambda change: last_hands.call(change, 3))

    def move(self, index):
        """To a free seat at the other table."""
        moving, taken = entry(self.first, self.names[index]), set(map(self.first.spot, self.first.seated()))
        origin = self.first.spot(moving)
        [other] = {spot.table for spot in taken} - {origin.table}
        target = min({Spot(other, seat) for seat in range(1, 10)} - taken)
        self.first.do(self.first.on(moving, seats.move_one, origin, target))

    def shorten_names(self):
        choose(self.first, Choices(Names.FIRST))

    def bag(self):
        left, chips = self.first.seated(), field.summary(self.first.event).chips
        cuts = sorted(Random(1).sample(range(1, chips // 100), len(left) - 1))
        bag_up(self.first, [100 * (end - begin) for begin, end in zip([0, *cuts], [*cuts, chips // 100], strict=True)])

    def play_second_flight(self):
        start(self.days.flights[1], self.names[0], "Sample Latecomer")
        bag_up(self.days.flights[1], [30_000, 50_000])

    def draw(self):
        alone(self.later, lambda change: draw.draw(change, again=True))

    def open(self):
        open_day(self.later)

    def resume(self):
        self.later.do(clock.resume)
