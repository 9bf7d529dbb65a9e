"""The tablet's two sheets for a chip race: counting the odd chips, and dealing for them."""

from typing import NamedTuple, TypedDict

from django.template.defaultfilters import pluralize

from rules_engine.structure.blinds import CHIP_VALUES
from rules_engine.structure.chip_race import Race, Racer
from tables.models import EventTable, Seat
from tournaments.tokens import fingerprint


class Step(NamedTuple):
    old: int
    new: int
    is_usual: bool


class RaceSheet(TypedDict):
    table: EventTable
    seats: list[Seat]
    all_tracked: bool
    steps: list[Step]


class RaceCards(TypedDict):
    table: EventTable
    title: str
    to_tick: str  # empty when there is no chip to win
    racers: list[tuple[Racer, str]]  # those who get a card, with their names
    seen: str
    sent: list[tuple[str, str]]


def race_sheet(table: EventTable) -> RaceSheet:
    event = table.event
    values = [chip.value for chip in event.venue.chip_set.chips] if event.venue.chip_set_data else CHIP_VALUES
    usual = event.structure.smallest_chip(max(0, event.announced_stage - 1))
    steps = [
        Step(old, new, is_usual=old == usual)
        for old in values
        if (new := next((value for value in values if value > old and not value % old), 0))
    ]
    seats = list(table.seats.select_related("entry__player").order_by("number"))
    return RaceSheet(table=table, seats=seats, all_tracked=all(seat.is_tracked for seat in seats), steps=steps)


def race_cards(table: EventTable, race: Race, sent: list[tuple[str, str]]) -> RaceCards:
    names = {seat.number: seat.entry.name for seat in table.seats.select_related("entry__player")}
    if chips := race.chips_to_win:
        title = f"Deal from seat 1. {chips} chip{pluralize(chips)} of {race.new_chip:,} to win"
        to_tick = f"{chips} seats with the highest cards" if chips > 1 else "seat with the highest card"
    else:
        title, to_tick = "There is no chip to be won", ""
    racers = [(racer, names[racer.seat]) for racer in race.racers if racer.cards]
    return RaceCards(table=table, title=title, to_tick=to_tick, racers=racers, seen=fingerprint(race), sent=sent)
