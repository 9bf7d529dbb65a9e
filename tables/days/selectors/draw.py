"""A later day's draw, against the tables as they are now."""

from collections.abc import Collection, Iterable

from rules_engine.room.seating import Spot
from tables.seating.selectors.room import RoomView
from tournaments.models import Bag, Event


def spot_of(bag: Bag) -> Spot | None:
    return Spot(bag.next_table, bag.next_seat) if bag.next_table and bag.next_seat else None


def lost_seats(view: RoomView, bags: Iterable[Bag]) -> set[Spot]:
    """Those drawn that have since been blocked or taken away, or whose table another event is using."""
    free = {Spot(table.number, seat) for table in view.room.spares for seat in table.open_seats}
    return {spot for bag in bags if (spot := spot_of(bag)) and spot not in free}


def why_lost(event: Event, lost: Collection[Spot]) -> str:
    spot = min(lost)
    loan = Event.objects.filter(venue=event.venue_id, tables__number=spot.table, tables__is_open=True).first()
    return f"Table {spot.table} is in use by {loan.name}" if loan else f"{str(spot).capitalize()} is blocked, or gone"
