"""A later day's draw, against the tables as they are now."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from rules_engine.room import breaking
from rules_engine.room.seating import Spot
from tables.seating.selectors.room import RoomView
from tournaments.days.selectors import days
from tournaments.models import Action, Bag, Event, LogEntry


class Habits(NamedTuple):
    """What the floor had set for players' seats when they bagged, by player."""

    locked: dict[int, Spot]
    dealers: set[int]


def spot_of(bag: Bag) -> Spot | None:
    return Spot(bag.next_table, bag.next_seat) if bag.next_table and bag.next_seat else None


def lost_seats(view: RoomView, bags: Iterable[Bag]) -> set[Spot]:
    """Those drawn that have since been blocked or taken away, or whose table another event is using."""
    free = {Spot(table.number, seat) for table in view.room.spares for seat in table.open_seats}
    drawn = {spot for bag in bags if (spot := spot_of(bag))}
    return drawn - free - {extra_seat(view, drawn)}


def extra_seat(view: RoomView, drawn: Collection[Spot]) -> Spot | None:
    """The one that a final table gains when the day opens, if somebody has drawn it."""
    numbers = {spot.table for spot in drawn}
    for table in view.room.spares:
        gained = Spot(table.number, table.size + 1)
        if numbers == {table.number} and gained in drawn and breaking.can_stretch(table, view.rules):
            return gained
    return None


def habits(later_day: Event, bags: Sequence[Bag]) -> Habits:
    found, players = Habits({}, set()), {bag.entry_id: bag.entry.player_id for bag in bags}
    ends = LogEntry.objects.filter(event__in=days.feeding(later_day), action=Action.DAY_ENDED, undone=False)
    for seat in (seat for ended in ends.order_by("pk") for seat in ended.data["seats"] if seat["entry"] in players):
        if seat["locked"]:
            found.locked[players[seat["entry"]]] = Spot(*seat["spot"])
        if seat["deals"]:
            found.dealers.add(players[seat["entry"]])
    return found


def why_lost(event: Event, lost: Collection[Spot]) -> str:
    spot = min(lost)
    loan = Event.objects.filter(venue=event.venue_id, tables__number=spot.table, tables__is_open=True).first()
    return f"Table {spot.table} is in use by {loan.name}" if loan else f"{str(spot).capitalize()} is blocked, or gone"
