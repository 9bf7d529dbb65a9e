"""The cast of the tests, and a `Night` that drives one event through the real services on a virtual clock."""

from datetime import UTC, datetime, timedelta
from random import Random

import factory
from django.contrib.auth.models import User

from rules_engine.room.seating import Spot
from rules_engine.rules.rulebook import Preset, preset
from tables.core.services.act import act, advance_due
from tables.dealer.services import seats_mode
from tables.desk.services import desk
from tables.floor.services import busts
from tables.history.services import undo
from tables.models import EventRoom, EventTable, FloorCall, Hand, Move, Seat
from tables.seating.selectors import room
from tables.seating.services import floor_plan, seats, suggestions, tables
from tournaments.core.change import Ask, change_venue
from tournaments.entries.selectors import field
from tournaments.entries.services import door
from tournaments.events.services import clock
from tournaments.models import (
    ChipChange,
    Entry,
    Event,
    Incident,
    LogEntry,
    Organisation,
    Payment,
    Penalty,
    Role,
    Staff,
    Venue,
)
from tournaments.players.services import players
from tournaments.results.selectors import finishers

EVENING = datetime(2027, 3, 5, 19, 0, tzinfo=UTC)
CHECKED = door.Word(checked=True, member=True)
PASSWORD = "sample-password-7"


class OrganisationFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Organisation

    name = factory.Sequence("Sample club {}".format)


class VenueFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Venue

    organisation = factory.SubFactory(OrganisationFactory)
    name = factory.SelfAttribute("organisation.name")
    time_zone = "Europe/London"
    currency = "USD"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("staff{}".format)
    password = factory.django.Password(PASSWORD)


class StaffFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Staff

    venue = factory.SubFactory(VenueFactory)
    user = factory.SubFactory(UserFactory)
    name = factory.LazyAttribute(lambda staff: f"Sample {staff.role}")
    role = Role.DIRECTOR


def house(name, rules):
    data = preset(name).model_dump(mode="json")
    for key, value in rules.items():
        section, setting = key.split(".")
        data["rulebook"][section][setting] = value
    return Preset.model_validate(data)


class Night:
    """One event and its director. `now=None` runs on the real clock, for tests that use a server or the test client."""

    def __init__(
        self, *, venue=None, now=EVENING, seed=1, name="Sample night", rulebook="standard", rules=None, **terms
    ):
        """`rules` changes settings, by names like "entries.least_age"."""
        self.venue = venue or VenueFactory()
        self.director = StaffFactory(venue=self.venue)
        self.now, self.rng = now, Random(seed)
        terms = {"name": name, "starts_at": now or datetime.now(UTC), **terms}
        made = change_venue(
            self.ask(), self.venue.pk, lambda c: floor_plan.create_event(c, house(rulebook, rules or {}), **terms).name
        )
        assert made.ok, made.message
        self.event_id, self.code = made.logged.event.pk, made.logged.event.code

    @classmethod
    def playing(cls, field_size, **options):
        """With this many paid players seated, and the clock started."""
        night = cls(**options)
        night.add_many(field_size)
        night.draw()
        night.do(clock.start)
        return night

    @classmethod
    def at_tables(cls, seating, *, start=True, **options):
        """With paid players in known seats: `seating` has, for each table, a count from seat 1 or a list of seats."""
        night = cls(**options)
        spots = [
            Spot(number, seat)
            for number, taken in seating.items()
            for seat in (range(1, taken + 1) if isinstance(taken, int) else taken)
        ]
        typed = dict(zip(night.add_crowd(len(spots)), spots, strict=True))
        night.do(lambda change: seats.draw(change, everyone=True, typed=typed))
        if start:
            night.do(clock.start)
        return night

    @property
    def event(self):
        return self.venue.events.get(pk=self.event_id)

    def ask(self, **more):
        return Ask(
            **{"staff": self.director, "now": self.now, "rng": self.rng, "is_floor": "staff" not in more, "sure": True}
            | more
        )

    def attempt(self, work, **ask):
        return act(self.ask(**ask), self.event_id, work)

    def do(self, work, **ask):
        outcome = self.attempt(work, **ask)
        assert outcome.ok, outcome.message
        return outcome

    def refused(self, work, **ask):
        outcome = self.attempt(work, **ask)
        assert not outcome.ok, outcome.message
        return outcome

    def wait(self, **time):
        self.now += timedelta(**time)

    def add(self, name=None, *, paid=True):
        """A walk-in at the desk."""
        name = name or f"Player {Entry.objects.filter(event=self.event_id).count() + 1}"
        self.do(lambda change: desk.walk_in(change, players.create(change, name), paid=paid, word=CHECKED))
        return Entry.objects.filter(event=self.event_id).latest("number")

    def add_many(self, count):
        return [self.add() for _ in range(count)]

    def add_crowd(self, count):
        """Paid walk-ins, all in one change because that is quicker. Returns the entries' ids."""
        first = Entry.objects.filter(event=self.event_id).count() + 1

        def work(change):
            for number in range(first, first + count):
                change.first_logged = None
                desk.walk_in(change, players.create(change, f"Player {number}"), paid=True, word=CHECKED)
            return ""

        self.do(work)
        added = Entry.objects.filter(event=self.event_id, number__gte=first)
        return list(added.order_by("number").values_list("pk", flat=True))

    def sign_up(self, name):
        """From a phone of the player's own, whose token is their name."""
        self.do(lambda change: desk.sign_up(change, name, name), staff=None, device="phone")
        return Entry.objects.filter(event=self.event_id).latest("number")

    def on(self, entry, service, *args, **kwargs):
        """Work that calls a service with the entry as it stands once the lock is held."""
        return lambda change: service(change, change.entry(entry.pk), *args, **kwargs)

    def tap(self, number, service, *args, **kwargs):
        """Work that calls a service with one of the tables in play."""
        return lambda change: service(change, tables.in_play(change, number), *args, **kwargs)

    def cancel(self, entry):
        return self.do(self.on(entry, desk.cancel, Entry.Why.REMOVED))

    def at(self, number, seat):
        """The entry in a seat."""
        return Entry.objects.get(event=self.event_id, seat__table__number=number, seat__number=seat)

    def spot(self, entry):
        seat = room.seat_of(entry)
        return seat and seat.spot

    def set_button(self, number, seat):
        return self.do(self.tap(number, seats_mode.set_button, seat, self.table(number).hand_number))

    def next_hand(self, number):
        """Returns the new positions."""
        self.do(self.tap(number, seats_mode.next_hand, self.table(number).hand_number))
        return self.table(number).positions

    def names(self, status):
        return [entry.name for entry in field.entries(self.event).filter(status=status)]

    def places(self):
        """The place of each entry that has one, by name."""
        event = self.event
        return {result.entry.name: result.place for result in finishers.results(event, field.summary(event))}

    def logged(self, action):
        return list(self.event.log.filter(action=action).order_by("pk"))

    def catch_up(self, **time):
        """Waits, and lets the scheduler record what has fallen due."""
        self.wait(**time)
        advance_due(self.now)

    def state(self):
        """Every row of the event's that a request could change."""
        owners = {
            Event: "pk", Entry: "event", LogEntry: "event", EventRoom: "event", EventTable: "event", Move: "event",
            Hand: "table__event", Penalty: "entry__event", Incident: "event",
            Seat: "table__event", FloorCall: "table__event", Payment: "entry__event", ChipChange: "entry__event",
        }  # fmt: skip
        return {
            model.__name__: list(model.objects.filter(**{owner: self.event_id}).order_by("pk").values())
            for model, owner in owners.items()
        }

    def refuses(self, work, words, **ask):
        """Checks that the work is refused with these words, and changes nothing."""
        before = self.state()
        outcome = self.refused(work, **ask)
        assert words in outcome.message, outcome.message
        assert self.state() == before
        return outcome

    def draw(self):
        return self.do(lambda change: "" if change.event.has_seats else seats.draw(change, everyone=True))

    def table(self, number):
        return self.event.tables.get(number=number)

    def seated(self, number=None):
        """The entries in their seats, at one table or at all of them."""
        return [seat.entry for seat in room.seats(self.event) if number in (None, seat.table.number)]

    def counts(self):
        return {table.number: table.seats.count() for table in self.event.tables.filter(is_open=True)}

    def bust(self, *entries, stacks=None):
        number = Seat.objects.get(entry=entries[0]).table.number
        had = dict(zip((entry.pk for entry in entries), stacks or [None] * len(entries), strict=True))
        return self.do(lambda change: busts.bust(change, tables.in_play(change, number), had))

    def suggestion(self):
        return room.view(self.event, self.now or datetime.now(UTC)).suggestion()

    def accept(self):
        key = self.suggestion().key
        return self.do(lambda change: suggestions.accept(change, key))

    def undo(self, outcome):
        return self.attempt(lambda change: undo.undo(change, outcome.logged.pk))
