"""What the floor can put right about a player's bags, on their sheet."""

from datetime import datetime
from typing import NamedTuple

from rules_engine.days.bags import Fate
from tables.days.selectors import first_hand
from tables.seating.selectors import room
from tournaments.days.selectors import carried, days
from tournaments.models import Bag, Entry, Event


class Recount(NamedTuple):
    pk: int
    words: str
    slip: tuple[str, int]  # its event's code, and its number


class BagPart(NamedTuple):
    bags: list[Recount]
    may_be_out: bool = False
    may_have_survived: bool = False
    has_played_at: int | None = None  # their table, once the bags stand and only the stack can be corrected


def bag_part(event: Event, entry: Entry, now: datetime) -> BagPart | None:
    if event.tournament_id is None:
        return None
    if event.status == Event.Status.BAGGED:
        if own := [_recount(bag) for bag in days.bags(event).filter(entry=entry)]:
            return BagPart(own, may_be_out=True)
        is_out_today = entry.status == Entry.Status.BUSTED and not entry.disqualified
        return BagPart([], may_have_survived=True) if is_out_today else None
    if not (event.is_running and entry.bought_in_id):
        return None
    theirs = list(carried.bags(event).filter(entry__player=entry.player_id))
    if not theirs:
        return None
    if not any(first_hand.has_had(event, bag.entry, now) for bag in theirs if bag.fate == Fate.PLAYS):
        return BagPart([_recount(bag) for bag in theirs])
    seat = room.seat_of(entry)
    return BagPart([_recount(bag) for bag in theirs], has_played_at=seat.table.number) if seat else None


def _recount(bag: Bag) -> Recount:
    fate = ", surrendered" * (bag.fate == Fate.SURRENDERED)
    words = f"Bag {bag.number} of day {bag.event.day.label}: {bag.chips:,}{fate}"
    return Recount(bag.pk, words, (bag.event.code, bag.number))
