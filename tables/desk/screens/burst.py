"""The sheet on which staff say which new names were made up."""

from typing import TypedDict

from tournaments.entries.selectors import bursts
from tournaments.models import Entry, Event


class BurstSheet(TypedDict):
    has_names: bool
    ticked: list[Entry]  # those in the burst
    others: list[Entry]
    waiting: frozenset[int]  # the ids of those that are on the waitlist
    suggests_limit: bool


def sheet(event: Event) -> BurstSheet:
    in_burst, listed = {one.entry for one in bursts.burst(event)}, list(bursts.removable(event))
    return BurstSheet(
        has_names=bool(listed),
        ticked=[entry for entry in listed if entry.pk in in_burst],
        others=[entry for entry in listed if entry.pk not in in_burst],
        waiting=frozenset(entry.pk for entry in listed if entry.status == Entry.Status.WAITING),
        suggests_limit=not event.is_cash and not event.rulebook.entries.shows_code,
    )
