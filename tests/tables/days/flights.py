"""Flights that are played out quickly, for the tests of the day after them."""

from django.db.models import Sum

from tables.desk.services import desk
from tests.days import Days, bag_up
from tests.factories import CHECKED
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.models import Bag, ChipChange, Entry, Player
from tournaments.players.services import players
from tournaments.results.selectors import finishers

CLOSED = {"entry_levels": 0}


def enter(night, *names):
    """A name that the venue knows is the same player."""

    def work(change):
        for name in names:
            change.first_logged = None
            known = Player.objects.filter(organisation=night.venue.organisation_id, name=name).first()
            desk.walk_in(change, known or players.create(change, name), paid=True, word=CHECKED)
        return ""

    night.do(work)


def entry(night, name):
    """The player's latest in this event."""
    return field.entries(night.event).filter(player__name=name).last()


def start(night, *names):
    enter(night, *names)
    night.draw()
    night.do(clock.start)


def play(night, out, bags, *, minutes=0):
    """`out` are names, first out first. `bags` has chips by name."""
    start(night, *out, *bags)
    for name in out:
        night.bust(entry(night, name))
    if minutes:
        night.catch_up(minutes=minutes)
    return bag_up(night, {entry(night, name): chips for name, chips in bags.items()})


def two_flights(**options):
    """Ann has bagged in both: 9,000 and then 21,000."""
    days = Days(**{"buy_in": 10_000, "starting_stack": 10_000} | CLOSED | options)
    play(days.flights[0], ["Cy", "Di"], {"Ann": 9_000, "Bo": 31_000})
    days.flights[1].wait(hours=1)
    play(days.flights[1], ["Ed", "Flo", "Gus"], {"Ann": 21_000, "Hal": 24_000, "Ivy": 15_000})
    return days


def bag_of(night, name):
    return Bag.objects.get(event=night.event_id, entry__player__name=name, voided=False)


def drawn():
    return {bag.entry.name: (bag.next_table, bag.next_seat) for bag in Bag.objects.filter(fate="plays", voided=False)}


def stacks(night):
    return {one.name: one.chips for one in night.seated()}


def spots(night):
    return {one.name: night.spot(one) for one in night.seated()}


def places(night):
    event = night.event
    return [(result.place, result.entry.name) for result in finishers.results(event, field.summary(event))]


def chips_agree(night):
    ledger = ChipChange.objects.filter(entry__event=night.event_id).aggregate(sum=Sum("amount"))["sum"]
    return ledger == Entry.objects.filter(event=night.event_id).aggregate(sum=Sum("chips"))["sum"]
