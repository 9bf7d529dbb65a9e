"""A tournament of several days, each driven as a `Night`."""

from copy import copy
from datetime import timedelta
from decimal import Decimal
from string import ascii_uppercase

from tables.bagging.services import bags, day_end, last_hands
from tables.core.services.act import act
from tables.days.services import draw, opening
from tables.seating.services import floor_plan
from tests.factories import Night, house
from tournaments.core.change import change_venue
from tournaments.days.services import days
from tournaments.days.services.days import Planned
from tournaments.entries.selectors import field


class Days:
    """`flights` and `later` are `Night`s with one venue and director, and each its own virtual clock."""

    def __init__(self, flights=2, later=1, *, percent=0, last_level=0, rulebook="standard", rules=None, **terms):
        first = Night(rulebook=rulebook, rules=rules, **{"name": "Sample main event"} | terms)
        self.venue, self.director, start = first.venue, first.director, first.event.starts_at
        terms = {name: value for name, value in terms.items() if name not in ("venue", "now", "seed", "starts_at")}
        plan = [Planned(1, letter, start, last_level, Decimal(percent)) for letter in ascii_uppercase[:flights]]
        plan += [Planned(2 + index, "", start + timedelta(days=1 + index)) for index in range(later)]
        events = [first.event]

        def work(change):
            for planned in plan[1:]:
                values = {"name": events[0].name, "starts_at": planned.starts_at} | terms
                events.append(floor_plan.create_event(change, house(rulebook, rules or {}), **values))
            self.tournament = days.join(change, events[0].name, list(zip(events, plan, strict=True)))
            return ""

        made = change_venue(first.ask(), self.venue.pk, work)
        assert made.ok, made.message
        nights = [self.night_of(first, event) for event in events]
        self.flights, self.later = nights[:flights], nights[flights:]

    @staticmethod
    def night_of(other, event):
        night = copy(other)
        night.event_id, night.code = event.pk, event.code
        return night


def bag_up(night, stacks=None, *, end=True):
    """Stops a running night, bags its players and ends its day. Returns the outcome of the last step.

    `stacks` has chips by entry or by its id, or is a list in the order of the seats. Anybody whom it leaves out is
    busted first. With none, everybody who is left bags an equal share of the chips in play.
    """
    seated = night.seated()
    if stacks is None:
        share, odd = divmod(field.summary(night.event).chips, len(seated))
        stacks = [share + odd] + [share] * (len(seated) - 1)
    pairs = stacks.items() if isinstance(stacks, dict) else zip(seated, stacks, strict=False)
    counted = {getattr(entry, "pk", entry): chips for entry, chips in pairs}
    for entry in seated:
        if entry.pk not in counted:
            night.bust(entry)
    night.do(lambda change: last_hands.call(change, 0))
    bagged = night.do(lambda change: bags.bag(change, counted))
    return night.do(day_end.end_day) if end else bagged


def alone(night, work, **ask):
    """Work that spans days, and has to succeed."""
    outcome = act(night.ask(**ask), night.event_id, work, alone=True)
    assert outcome.ok, outcome.message
    return outcome


def draw_day(later):
    """Draws a later day's seats from the bags. Its virtual clock first moves on to the day's start."""
    later.now = later.now and max(later.now, later.event.starts_at)
    return alone(later, draw.draw)


def open_day(later):
    """Opens a later day, after its draw if that is still to be made. The clock is left paused."""
    if later.event.day.drawn_at is None:
        draw_day(later)
    return alone(later, opening.open_day)
