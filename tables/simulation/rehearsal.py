"""Bots play a whole event through the real services, on a virtual clock."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import islice
from random import Random

from rules_engine.errors import Refusal
from rules_engine.prizes.bounty_terms import Kind
from rules_engine.rules.rulebook import Preset
from tables.models import EventRoom, EventTable
from tables.simulation import bots
from tables.simulation.sample import Sample, names
from tables.simulation.untracked import UntrackedHand
from tournaments.bounties.services import terms
from tournaments.core.change import EventChange
from tournaments.events.services import clock, events
from tournaments.models import Event

START = datetime(2030, 1, 5, 19, 0, tzinfo=UTC)
LONGEST = timedelta(days=7)


def begin(preset: Preset, players: int, seed: int, bounty: Kind | None = None) -> Sample:
    sample = Sample.create(preset, START, Random(seed), capacity=max(players, preset.event.capacity))
    add_bounty(sample, bounty)
    for name in islice(names(), players):
        sample.add_player(name)
    start(sample)
    return sample


def add_bounty(sample: Sample, kind: Kind | None) -> None:
    """A tenth of the price, in place of any bounty that the rulebook has."""

    def work(change: EventChange, kind: Kind) -> str:
        events.edit(change, {"bounty": (change.event.price - change.event.bounty) // 10})
        return terms.set_kind(change, kind)

    if kind:
        sample.do(lambda change: work(change, kind), approval="A rehearsal")


def start(sample: Sample) -> None:
    sample.draw()
    sample.do(clock.start, overrule=True, reason="A rehearsal may have any number of players")


def play_out(sample: Sample, seed: int) -> Iterator[list[UntrackedHand]]:
    """Plays until the event ends, or is bagged.

    Yields whenever a table has done something other than bet, with any hand that was played and not stored.
    """
    due: dict[int, datetime] = {}
    began = sample.now
    while open_tables := _open_tables(sample.event):
        untracked: list[UntrackedHand] = []
        due = {number: due.get(number, sample.now) for number in open_tables}
        while True:
            number = min(due, key=lambda number: (due[number], number))
            table, sample.now = open_tables[number], due[number]
            due[number] += (
                took := bots.dealer_step(replace(sample.ask, now=sample.now), table, seed, untracked.append)
            )
            if took != bots.DECISION:
                break
        if sample.now - began > LONGEST:
            raise Refusal(f"The event had not ended after {LONGEST.days} days. Make the blinds rise faster.")
        yield untracked
        is_asked = EventRoom.objects.filter(event=sample.event, has_plan=True).exists()
        if is_asked or (took != bots.SHUFFLE and _open_tables(sample.event)):
            sample.do(bots.floor_step)


def _open_tables(event: Event) -> dict[int, EventTable]:
    return {table.number: table for table in event.tables.filter(is_open=True).select_related("table__venue")}
