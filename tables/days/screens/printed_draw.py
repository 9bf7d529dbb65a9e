"""A later day's draw for the wall and for the dealers: by name, or by table."""

from datetime import datetime
from itertools import groupby
from typing import NamedTuple, TypedDict

from rules_engine.days.bags import Fate
from tournaments.core.controls import sheet
from tournaments.days.selectors import carried, days
from tournaments.models import Bag, Event


class Line(NamedTuple):
    name: str
    table: int
    seat: int
    chips: int
    bags: str  # where to find them, such as "1A-7"
    opens: str  # the player's sheet


class DrawPage(TypedDict):
    drawn_at: datetime | None
    is_open: bool
    by_table: bool
    lines: list[Line]
    tables: list[tuple[int, list[Line]]]
    surrendered: list[Line]
    chips: int


def draw_page(event: Event, *, by_table: bool) -> DrawPage:
    bags = sorted(carried.bags(event), key=lambda bag: (bag.entry.player.search_name, bag.entry.namesake))
    listed = {one.pk: one for one in days.standing(event)}
    added: dict[int, list[Bag]] = {}
    for bag in bags:
        if bag.fate == Fate.ADDED:
            added.setdefault(bag.entry.player_id, []).append(bag)

    def line(bag: Bag) -> Line:
        theirs = [bag, *added.get(bag.entry.player_id, [])]
        return Line(
            name=bag.entry.name,
            table=bag.next_table or 0,
            seat=bag.next_seat or 0,
            chips=sum(one.chips for one in theirs),
            bags=" + ".join(f"{listed[one.event_id].day.label}-{one.number}" for one in theirs),
            opens=sheet("entry-sheet", listed[bag.entry.event_id].code, bag.entry_id),
        )

    lines = [line(bag) for bag in bags if bag.fate == Fate.PLAYS]
    seated = sorted(lines, key=lambda one: (one.table, one.seat))
    return DrawPage(
        drawn_at=event.day.drawn_at,
        is_open=carried.is_opened(event),
        by_table=by_table,
        lines=lines,
        tables=[(number, list(there)) for number, there in groupby(seated, key=lambda one: one.table)],
        surrendered=[line(bag) for bag in bags if bag.fate == Fate.SURRENDERED],
        chips=sum(one.chips for one in lines),
    )
