"""Tables with known stacks and the button on seat 1, so that the blinds are seats 2 and 3, at 25 / 50."""

from rules_engine.room import plans
from rules_engine.room.seating import Spot
from tables.models import Hand
from tables.seating.services import seats
from tests.dealer import Dealer
from tests.factories import Night
from tests.tablet import Tablet
from tournaments.models import Action, ChipChange, Entry


def tracked(stacks=None, seating=None, **options):
    night = Night.at_tables(seating or {1: 6}, **options)
    Dealer(night).track(stacks)
    return night, Tablet(night)


def in_seats_mode(seating=None, **options):
    night = Night.at_tables(seating or {1: 6}, **options)
    night.set_button(1, 1)
    return night, Tablet(night)


def gains(night, number=1):
    """By seat, leaving out those who have what they started with."""
    return {seat: chips - 10_000 for seat, chips in Dealer(night, number).stacks.items() if chips != 10_000}


def hands(night):
    return list(Hand.objects.filter(table__event=night.event_id).order_by("pk"))


def listed(tablet):
    return [line.words for line in tablet.listed]


def chips(entry):
    return Entry.objects.get(pk=entry.pk).chips


def move(night, *moves):
    planned = [plans.Move(night.at(*origin).pk, Spot(*origin), Spot(*target)) for origin, target in moves]
    night.wait(seconds=1)
    night.do(lambda change: seats.move_and_log(change, Action.MOVED, planned) or "")


def collections(game):
    taken = ChipChange.objects.filter(entry__event=game.event_id, why=ChipChange.Why.COLLECTION)
    return sum(taken.values_list("hands", flat=True))
