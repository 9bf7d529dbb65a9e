"""A flight in known seats, and the floor's steps at the end of its day."""

from rules_engine.room.seating import Spot
from tables.bagging.services import bags, last_hands
from tables.live import fragments
from tables.seating.services import seats
from tests.days import Days
from tests.watching import Watcher
from tournaments.core import topics
from tournaments.days.selectors import days
from tournaments.events.services import clock, schedule


def flight(seating=None, **terms):
    """`seating` has how many sit at each table. Every stack is 10,000, and the buttons are on seat 1."""
    seating = seating or {1: 4}
    tournament = Days(flights=1, **{"capacity": 18} | terms)
    night = tournament.flights[0]
    night.later = tournament.later[0]
    spots = [Spot(number, seat) for number, count in seating.items() for seat in range(1, count + 1)]
    typed = dict(zip(night.add_crowd(len(spots)), spots, strict=True))
    night.do(lambda change: seats.draw(change, everyone=True, typed=typed))
    night.do(clock.start)
    for number in seating:
        night.set_button(number, 1)
    return night


def close_entry(night):
    night.do(lambda change: schedule.override_entry(change, is_open=False))


def call(night, hands, **options):
    return night.do(lambda change: last_hands.call(change, hands, **options))


def bagging(stacks, seen=()):
    return lambda change: bags.bag(change, {entry.pk: chips for entry, chips in stacks.items()}, seen)


def sealed(night):
    return [(bag.number, bag.entry.name, bag.chips) for bag in days.bags(night.event)]


class Screens(Watcher):
    """Each look also checks that the screen has not changed unannounced: with `all_screens`, that none has."""

    def __init__(self, night, *, all_screens=False):
        super().__init__()
        self.night, self.all_screens = night, all_screens

    def look(self, topic):
        if self.all_screens:
            self.check(self.night.event, self.night.now)
        else:
            self.catch_up([topic], self.night.now)
            assert self.shown[topic].html == fragments.render(topic, self.now)
        return " ".join(self.shown[topic].html.split())

    def floor(self):
        return self.look(topics.whole_floor(self.night.event_id)[0])

    def tablet(self, number=1):
        return self.look(topics.table(self.night.table(number).table_id))
