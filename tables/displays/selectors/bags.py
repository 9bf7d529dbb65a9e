"""The bags of a tournament's days, as the public sees them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import F, QuerySet

from rules_engine.days.bags import Sealed, combine
from tables.displays.selectors import days, publicity
from tables.displays.selectors.lobby import Seated
from tables.live import rows
from tables.live.store import Reader
from tournaments.core import sources
from tournaments.core.names import search_form
from tournaments.models import Bag
from tournaments.publicity import selectors as public_names


class Through(NamedTuple):
    """A player with a bag that plays. In a house that hides stacks, there are no chips and no rank."""

    name: str
    day: str  # on which it was sealed
    chips: int | None
    rank: int | None
    table: int | None
    seat: int | None


@dataclass(frozen=True)
class Counts:
    players: tuple[Through, ...] = ()  # by rank, and then by name
    chips: int = 0  # of them all

    @property
    def average(self) -> int:
        return self.chips // len(self.players) if self.players else 0


def sealed(read: Reader, event_id: int) -> Counts:
    """On this day."""
    plan = read(days.plan, event_id)
    return _counts(read, plan, [plan.today]) if plan else Counts()


def starting(read: Reader, event_id: int) -> Counts:
    """Those who start this later day, from the bags so far. Each has a seat once the day is drawn."""
    plan = read(days.plan, event_id)
    return _counts(read, plan, plan.feeding) if plan else Counts()


def drawn(read: Reader, event_id: int) -> tuple[Seated, ...]:
    """In the order of their names."""
    seats = [
        Seated(one.name, one.table, one.seat) for one in read(starting, event_id).players if one.table and one.seat
    ]
    return tuple(sorted(seats, key=lambda one: search_form(one.name)))


def in_order(bags: QuerySet[Bag]) -> QuerySet[Bag]:
    """Those that stand, as the draw will take them."""
    return bags.filter(voided=False).order_by(F("event__ended_at").asc(nulls_last=True), "event", "number")


def _counts(read: Reader, plan: days.Plan, sealed_on: Sequence[days.PublicDay]) -> Counts:
    labels, chosen = {one.pk: one.label for one in sealed_on}, read(publicity.at_event, plan.today.pk)
    read.watch(*map(sources.bags, labels), *(sources.everything(one.pk) for one in plan.days))
    if chosen.shortens:
        read.watch(*(sources.roll(one.pk) for one in plan.days))
    standing = in_order(Bag.objects.filter(event__in=labels))
    bags = list(standing.values_list("entry", "entry__player", "chips", "event", "next_table", "next_seat"))
    if not bags:
        return Counts()
    rule = rows.terms(read, plan.today.pk).rulebook.days.several_bags
    stacks = combine((Sealed(*bag[:3]) for bag in bags), rule).stacks
    names = public_names.of_the_bagged(plan.pk, chosen)
    ranks: dict[int, int] = {}
    for rank, chips in enumerate(sorted(stacks.values(), reverse=True), 1):
        ranks.setdefault(chips, rank)
    players = [
        Through(
            name=names[player],
            day=labels[day],
            chips=stacks[entry] if chosen.stacks else None,
            rank=ranks[stacks[entry]] if chosen.stacks else None,
            table=table,
            seat=seat,
        )
        for entry, player, _, day, table, seat in bags
        if entry in stacks and player in names
    ]
    return Counts(tuple(sorted(players, key=lambda one: (one.rank or 0, search_form(one.name)))), sum(stacks.values()))
