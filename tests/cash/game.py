"""A cash game driven through the real services, as `Night` drives a tournament."""

from datetime import UTC, datetime
from random import Random

from rules_engine.cash.stakes import Stake
from rules_engine.games import Game, Limit
from tables.cash.selectors import cash_report
from tables.cash.services import buy_ins, corrections, games, hand_start, lists
from tables.hands.services import modes
from tests.dealer import Dealer
from tests.factories import CHECKED, EVENING, Night, StaffFactory, VenueFactory, house
from tournaments.core.change import change_venue
from tournaments.models import Entry, Payment
from tournaments.players.services import players

NO_LIMIT = Stake(Game.HOLDEM, Limit.NO_LIMIT, 1, 2)
HI_LO = Stake(Game.OMAHA_HI_LO, Limit.FIXED_LIMIT, 4, 8)


class CashDealer(Dealer):
    def dealing(self):
        return self.work(hand_start.deal, self.table.hand_number)


class CashGame(Night):
    def __init__(self, *, stake=NO_LIMIT, venue=None, now=EVENING, rules=None, table=1, size=None):
        self.venue = venue or VenueFactory()
        self.director = StaffFactory(venue=self.venue)
        self.now, self.rng = now, Random(1)
        book = house("card-room", rules or {})
        made = change_venue(self.ask(), self.venue.pk, lambda c: games.open_game(c, book, stake, table, size).name)
        assert made.ok, made.message
        self.event_id, self.code = made.logged.event.pk, made.logged.event.code

    @classmethod
    def playing(cls, count, *, tracked=True, **options):
        """With 200 in each of the first seats, and the first button on seat 1."""
        game = cls(**options)
        for seat in range(1, count + 1):
            game.sit(seat)
        if tracked:
            game.do(game.tap(game.event.tables.get().number, modes.track, {}))
        game.set_button(game.event.tables.get().number, 1)
        return game

    @property
    def dealer(self):
        return CashDealer(self)

    def add(self, name=None):
        name = name or f"Player {Entry.objects.filter(event=self.event_id).count() + 1}"
        self.do(lambda change: lists.add(change, players.create(change, name), CHECKED))
        return Entry.objects.filter(event=self.event_id).latest("number")

    def buying_in(self, entry, seat, amount=200, table=1):
        return self.tap(table, lambda change, at: buy_ins.buy_in(change, at, seat, change.entry(entry.pk), amount))

    def sit(self, seat, amount=200, table=None):
        entry = self.add()
        self.do(self.buying_in(entry, seat, amount, table or self.event.tables.earliest("number").number))
        return entry

    def set_button(self, number, seat):
        return self.do(self.tap(number, hand_start.set_button, seat, self.table(number).hand_number))

    def at_seat(self, seat, service, *args, table=1, **kwargs):
        return self.tap(table, service, self.at(table, seat).pk, *args, **kwargs)

    def last_payment(self):
        return Payment.objects.filter(event=self.event_id).latest("pk")

    def correct(self, payment, amount):
        return self.do(lambda change: corrections.correct(change, payment.pk, amount), reason="Mistyped")

    def report(self):
        return cash_report.report(self.venue, cash_report.gaming_day(self.event, self.now or datetime.now(UTC)))
