"""Sets up the events that are measured, in a running server's database."""

from contextlib import contextmanager
from itertools import islice
from math import ceil
from urllib.parse import urlencode

from django.http import QueryDict
from django.utils import timezone

from tables.core.access import TABLET_COOKIE
from tables.dealer.selectors.dealer import with_venue
from tables.facts.inputs import Batch
from tables.facts.services import intake
from tables.facts.views.facts import works
from tables.hands.services import modes, start
from tables.live import fragments
from tables.models import Tablet
from tables.seating.services import tables
from tables.simulation.sample import names
from tests.bench.devices import Device, Screen
from tests.databases import default_database
from tests.dealer import Dealer
from tests.factories import Night
from tournaments.core import topics
from tournaments.core.access import PHONE_COOKIE
from tournaments.core.names import search_form
from tournaments.events.services import clock
from tournaments.models import Entry, Payment, Phone, Player
from tournaments.tokens import digest, new_token

DEEP_STACK = 10_000_000  # so that nobody is out unless the benchmark means them to be
STAGGERED_TAPS = 5


class Room:
    """An event on the real clock, whose players have paid and checked in."""

    def __init__(self, players, table_size=9, capacity=None):
        self.night = Night(now=None, capacity=capacity or players, table_size=table_size, starting_stack=DEEP_STACK)
        self.code, self.numbers = self.night.code, range(1, ceil(players / table_size) + 1)
        self.phone_tokens = [new_token() for _ in range(players)]
        self.tablet_tokens = {}
        self._register()

    def start(self):
        self.night.draw()
        self.night.do(clock.start)
        return self

    def track_hands(self, *, but=()):
        """Pairs a tablet with every table, and puts all `but` these in action mode."""
        tracked = [number for number in self.numbers if number not in but]
        self._at_each(tracked, lambda change, table: modes.track(change, table, {}))
        for table in self.night.event.tables.filter(is_open=True):
            self.tablet_tokens[table.number] = table.table_id, pair_tablet(table)
        return self

    def stagger(self, dealers):
        """Leaves the tables at different points of a hand, so that even a short run meets starts and ends."""
        for number, dealer in dealers.items():
            for _ in range(number % STAGGERED_TAPS):
                self.enter(number, dealer.next_tap(self.shown(number)))

    def deal(self, numbers):
        self._at_each(numbers, lambda change, table: start.deal(change, table, table.hand_number))

    def enter(self, number, tap):
        """As its tablet would, but with no server."""
        table, sent = with_venue(self.night.table(number).pk), Batch.read(QueryDict(urlencode(tap.form)))
        ask = self.night.ask(staff=None, device=f"tablet {number}", sure=False)
        [outcome] = intake.receive(ask, table, sent.tablet, sent.facts, works()).values()
        assert outcome.ok, outcome.message

    def shown(self, number):
        """The seats, as the table's tablet has them."""
        return fragments.render(topics.table(self.tablet_tokens[number][0]), timezone.now())

    def bring_to_a_bust(self, number):
        """Leaves the table one short with a bust to confirm, which calls for a player to be moved."""
        self.night.bust(self.night.seated(number)[0])
        dealer = Dealer(self.night, number)
        winner, loser, *_ = (player.seat for player in dealer.deal().players)
        dealer.all_in(winner, loser)

    def play_hands(self, number, dealer, count):
        for _ in range(count):
            html = self.shown(number)
            self.enter(number, dealer.next_tap(html))
            while dealer.to_come:
                self.enter(number, dealer.next_tap(html))

    def tablet(self, server, number):
        table_id, token = self.tablet_tokens[number]
        return Screen(Device(server, **{TABLET_COOKIE: token}), "dealer", table_id)

    def phones(self, servers):
        return [
            Screen(Device(servers[index % len(servers)], **{PHONE_COOKIE: token}), "play", self.code)
            for index, token in enumerate(self.phone_tokens)
        ]

    async def floor(self, server):
        return Screen(await Device(server).sign_in(self.night.director), "floor", self.code)

    def _at_each(self, numbers, service):
        def work(change):
            for number in numbers:
                change.first_logged = None
                service(change, tables.in_play(change, number))
            return ""

        self.night.do(work)

    def _register(self):
        players = new_players(self.night.venue, len(self.phone_tokens))
        Phone.objects.bulk_create(
            Phone(player=player, token_digest=digest(token), organisation_id=player.organisation_id)
            for player, token in zip(players, self.phone_tokens, strict=True)
        )
        register(self.night.event, players)


def new_players(venue, count):
    ours = {"organisation_id": venue.organisation_id, "created_at": timezone.now()}
    named = [f"{name} {number}" for number, name in enumerate(islice(names(), count), 1)]
    return Player.objects.bulk_create(Player(name=name, search_name=search_form(name), **ours) for name in named)


def register(event, players):
    """In bulk: thousands of walk-ins would take longer than the measuring."""
    now = timezone.now()
    paid = {"paid": True, "paid_in": event.price, "registered_at": now, "checked_in_at": now}
    entries = Entry.objects.bulk_create(
        Entry(event=event, player=player, number=number, receipt=number, status=Entry.Status.ACTIVE, **paid)
        for number, player in enumerate(players, 1)
    )
    price = {"kind": Payment.Kind.ENTRY, "pool": event.buy_in, "fee": 0, "dealer_fee": 0}
    Payment.objects.bulk_create(
        Payment(event=event, entry=entry, number=entry.number, at=now, **price) for entry in entries
    )


def pair_tablet(loan):
    """Returns the token for its cookie."""
    token = new_token()
    Tablet.objects.create(token_digest=digest(token), table_id=loan.table_id, paired_at=timezone.now())
    return token


@contextmanager
def data_of(server):
    url = server.env.get("DATABASE_URL")
    with default_database(url) if url else default_database(sqlite=server.data_dir / "floorcall.sqlite3"):
        yield
