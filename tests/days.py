"""A tournament of several days, each driven as a `Night`."""

from copy import copy
from datetime import timedelta
from decimal import Decimal
from string import ascii_uppercase

from tables.seating.services import floor_plan
from tests.factories import Night, house
from tournaments.core.change import change_venue
from tournaments.days.services import days
from tournaments.days.services.days import Planned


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
