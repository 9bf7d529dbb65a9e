"""One event driven through the web routes alone. It reads the database only to see what happened."""

import html
import re
from datetime import timedelta

from django.utils import timezone

from tables.core.services.act import advance_due
from tables.hands.selectors import hands
from tables.models import Seat
from tables.seating.selectors import room
from tests.factories import StaffFactory
from tests.web import Visitor
from tournaments.entries.selectors import field
from tournaments.models import Role
from tournaments.results.selectors import finishers


class House:
    def __init__(self, traveller, preset, **terms):
        director = StaffFactory()
        self.traveller, self.venue, self.staff = traveller, director.venue, Visitor(director)
        self.desk = Visitor(StaffFactory(venue=self.venue, role=Role.DESK))
        self.dealer_staff = StaffFactory(venue=self.venue, role=Role.DEALER)
        self.dealer = Visitor(self.dealer_staff)
        terms = {"name": "Sample night", "starts_at": "2027-03-05T19:00", "preset": preset} | terms
        self.code = self.staff.do("new-event", self.venue.code, **terms)["goto"].split("/")[2]

    @property
    def event(self):
        return self.venue.events.get(code=self.code)

    def wait(self, minutes):
        self.traveller.shift(timedelta(minutes=minutes))
        advance_due(timezone.now())

    def floor(self, route, **values):
        return self.staff.do(route, self.code, **values)["message"]

    def edit(self, **changes):
        """Saves the Details page with these fields changed."""
        page = self.staff.page("details", self.code).context
        shown = {one.name: one.value() for one in page["form"] if one.value() is not None and one.value() is not False}
        return self.staff.tap("details", self.code, **shown | changes | {"seen": page["seen"]})

    def sees(self, route="floor", *args):
        """The page's words."""
        page = self.staff.page(route, *(args or [self.code])).text
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())

    def table_sees(self, number):
        return self.sees("dealer", self.table(number).table_id)

    def phone(self):
        phone = Visitor()
        phone.page("play", self.code)
        return phone

    def add(self, *names, **more):
        for name in names:
            self.desk.do("add", self.code, **{"name": name, "paid": 1, "checked": 1, "member": 1} | more)

    def fill(self, count):
        self.add(*(f"Player {number}" for number in range(self.event.entries.count() + 1, count + 1)))

    def seat(self, counts):
        """Draws with real cards: so many at each table, from seat 1, in the order of signing up."""
        spots = [f"{table}-{seat}" for table, count in counts.items() for seat in range(1, count + 1)]
        self.floor("draw-by-cards", entry=[entry.pk for entry in field.unseated(self.event)][: len(spots)], spot=spots)
        for number in counts:
            self.at_table(number, "set-button", seat=1, seen=self.table(number).hand_number)

    def entry(self, name):
        return self.event.entries.filter(player__name=name).latest("pk")

    def table(self, number):
        return self.event.tables.get(number=number)

    def at(self, number, seat):
        return Seat.objects.get(table=self.table(number), number=seat).entry

    def counts(self):
        return {table.number: table.seats.count() for table in self.event.tables.filter(is_open=True)}

    def at_table(self, number, route, **values):
        return self.dealer.do(route, self.table(number).pk, **values)["message"]

    def bust(self, number, *seats):
        for seat in seats:
            self.at_table(number, "bust", entry=self.at(number, seat).pk)

    def plan(self):
        return room.view(self.event, timezone.now()).suggestion()

    def accept(self):
        return self.floor("accept", seen=self.plan().key)

    def track(self, number, **stacks):
        """`stacks` are like seat_3=500."""
        counted = {self.at(number, int(seat[5:])).pk: chips for seat, chips in stacks.items()}
        typed = {f"stack_{entry}": chips for entry, chips in counted.items()}
        self.at_table(number, "mode", mode="action", entry=list(counted), **typed)
        self.at_table(number, "set-button", seat=1, seen=self.table(number).hand_number)

    def deal(self, number):
        return self.at_table(number, "deal", seen=self.table(number).hand_number)

    def hand(self, number):
        return hands.latest(self.table(number))

    def in_hand(self, number, route="enter", **values):
        hand = self.hand(number)
        return self.at_table(number, route, hand=hand.pk, seen=hand.version, **values)

    def play(self, number, *moves):
        """Each move is for whoever is to act, like "call" or "raise 300"."""
        for move in moves:
            do, _, amount = move.partition(" ")
            self.in_hand(number, do=do, amount=amount, seat=self.hand(number).played().to_act)

    def play_out(self):
        """Busts everybody but one, in seats mode. Returns the results."""
        for table in self.event.tables.filter(is_open=True, mode="action"):
            self.at_table(table.number, "mode", mode="seats")
        while self.event.is_running and len(left := list(room.seats(self.event))) > 1:
            entry = left[-1].entry_id
            self.at_table(left[-1].table.number, "bust", entry=entry, **{f"stack_{entry}": 100})
            if self.event.hand_for_hand:
                self.floor("hand-for-hand", end=1)
        if self.event.is_running:
            if owing := field.owing(self.event).count():
                self.floor("pay-all", seen=owing)
            self.floor("finish")
        return finishers.results(self.event, field.summary(self.event))
