"""Bots play a tournament's flights, one a day, and then its later day."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from random import Random
from string import ascii_uppercase

from rules_engine.prizes.bounty_terms import Kind
from rules_engine.rules.rulebook import Preset
from tables.days.services import draw, opening
from tables.setup.services import several_days
from tables.simulation import rehearsal
from tables.simulation.rehearsal import START
from tables.simulation.sample import Sample, names, sample_floor, succeed
from tournaments.core.change import Change, change_venue
from tournaments.days.selectors import days
from tournaments.days.services.days import Planned
from tournaments.events.services import clock
from tournaments.leagues.services import leagues
from tournaments.models import Event, Player

PERCENT_LEFT = Decimal(15)
ONE_BACK_IN = 5  # of so many entries in a later flight, one is by somebody who has played before


def each_day(preset: Preset, players: int, seed: int, flights: int, bounty: Kind | None) -> Iterator[Sample]:
    """Yields each day with its clock running. Play it out before asking for the next."""
    first = _create(preset, players, seed, flights)
    rehearsal.add_bounty(first, bounty)
    sample, unused = first, names()
    for event in list(days.standing(first.event)):
        sample = replace(sample, event=event, now=max(sample.now, event.starts_at))
        if days.is_flight(event):
            for _ in range(players - _enter_again(sample, players // ONE_BACK_IN)):
                sample.add_player(next(unused))
            rehearsal.start(sample)
        else:
            sample.do(draw.draw, alone=True)
            sample.do(opening.open_day, alone=True)
            sample.do(lambda change: clock.resume(change) if change.event.is_running else "")
        yield sample


def _create(preset: Preset, players: int, seed: int, flights: int) -> Sample:
    ask = sample_floor(START, Random(seed))
    assert ask.staff is not None
    plan = [
        Planned(1, letter, START + timedelta(days=index), percent_left=PERCENT_LEFT)
        for index, letter in enumerate(ascii_uppercase[:flights])
    ]
    plan.append(Planned(2, "", START + timedelta(days=flights)))

    def work(change: Change) -> str:
        terms = {"league": leagues.for_new_event(change, preset, None), "capacity": max(players, preset.event.capacity)}
        several_days.create(change, preset, "Sample tournament", plan, **terms)
        return ""

    succeed(change_venue(ask, ask.staff.venue_id, work))
    return Sample(Event.objects.filter(venue=ask.staff.venue_id).earliest("starts_at"), ask, START)


def _enter_again(sample: Sample, most: int) -> int:
    """Returns how many the house let in. Those with a bag try too."""
    earlier = list(Player.objects.filter(organisation=sample.event.venue.organisation_id).order_by("pk"))
    return sum(sample.admit(player).ok for player in sample.ask.rng.sample(earlier, min(most, len(earlier))))
