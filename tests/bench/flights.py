"""Eight flights of 1,000 entries become one later day."""

import asyncio
from random import Random
from time import perf_counter

from django.urls import reverse

from rules_engine.days.ending import bags_due
from tables.seating.services import seats
from tests.bench import servers
from tests.bench.devices import Device, Failed
from tests.bench.rooms import data_of, new_players, register
from tests.days import Days, bag_up
from tournaments.entries.selectors import field
from tournaments.events.services import clock
from tournaments.models import Entry

FLIGHTS, ENTRIES, PERCENT_LEFT = 8, 1_000, 15
PEOPLE = 6_000  # so that many play twice, and some bag twice


def embedded(report, options):
    with servers.embedded(report) as server:
        _measure(report, server, "flights_ms", "embedded")


def on_postgresql(report, options):
    with servers.services(report) as (webs, _):
        _measure(report, webs[0], "flights_postgresql_ms", "on PostgreSQL")


def _measure(report, server, key, where):
    with data_of(server):
        days, rng = Days(FLIGHTS, now=None, capacity=ENTRIES, reentries=None), Random(0)
        people = new_players(days.venue, PEOPLE)
        for flight in days.flights:
            _play(flight, rng.sample(people, ENTRIES), rng)
        [later], took = days.later, {}
        floor = asyncio.run(Device(server).sign_in(days.director))
        for step in ("draw-day", "open-day"):
            began = perf_counter()
            took[step] = (asyncio.run(floor.tap(reverse(step, args=[later.code]))).at - began) * 1000
        summary = field.summary(later.event)
        if summary.entries != FLIGHTS * ENTRIES or len(later.seated()) != summary.left:
            raise Failed("The later day lacks an entry, or somebody has no seat.")
    what = f"{FLIGHTS} flights of {ENTRIES:,}, {where}: combine, draw and seat"
    note = f"draw {took['draw-day']:.0f}, opening {took['open-day']:.0f}; {summary.left:,} seated"
    report.add(key, what, sum(took.values()), "ms", note=note)


def _play(flight, players, rng):
    register(flight.event, players)
    flight.draw()
    flight.do(clock.start)
    out = rng.sample(flight.seated(), ENTRIES - bags_due(ENTRIES, PERCENT_LEFT))

    def bust_all(change):
        seats.vacate(change, [entry.pk for entry in out])
        for order, entry in enumerate(out):
            entry.status, entry.chips, entry.busted_at, entry.bust_order = Entry.Status.BUSTED, 0, change.now, order
        Entry.objects.bulk_update(out, ["status", "chips", "busted_at", "bust_order"])
        return ""

    flight.do(bust_all)
    bag_up(flight)
