"""Phrases about an event that several public screens share."""

from collections.abc import Sequence
from datetime import datetime

from django.template.defaultfilters import pluralize

from tables.displays.selectors.listing import Listing
from tables.live.states import House
from tournaments.core.filters import day, hour
from tournaments.entries.selectors.field import Field

MOST_WINNERS_NAMED = 2


def start(event: Listing) -> str:
    return f"{day(event.starts_at, event.house)}, {hour(event.starts_at, event.house)}"


def moment(at: datetime, house: House) -> str:
    return f"{hour(at, house)} on {day(at, house)}"


def price(event: Listing) -> str:
    return event.house.money(event.price) if event.price else "Free"


def availability(event: Listing, field: Field) -> str:
    if event.is_over:
        return str(event.status.label)
    if event.awaits_bags and not (event.entry_open or event.opens_later):
        return "Seats are drawn" if event.bags_are_drawn else "For those who bag"
    if event.opens_later:
        return f"Sign-up opens at {moment(event.opens_later, event.house)}"
    if not event.entry_open:
        return "Entry is closed"
    if field.places_free:
        return f"{field.places_free:,} seat{pluralize(field.places_free)} left"
    waiting = f", {field.waiting:,} waiting" if field.waiting else ""
    return f"Full{waiting}" if event.waitlist_open else f"Full{waiting}, and the waitlist has closed"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def winners(names: Sequence[str]) -> str:
    """A satellite can have dozens."""
    return " and ".join(names) if len(names) <= MOST_WINNERS_NAMED else counted(len(names), "player")
