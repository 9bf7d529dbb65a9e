"""What a house lets the public see. Whatever a television or a phone says of a player goes through these states.

read(publicity.naming, event_id).of(entry.name)
read(publicity.at_event, event_id).stacks
"""

from tables.live import rows
from tables.live.store import Reader
from tournaments.core import sources
from tournaments.publicity import selectors
from tournaments.publicity.selectors import Choices, Naming


def choices(read: Reader, venue_id: int) -> Choices:
    read.watch(sources.publicity(venue_id))
    return selectors.of_venue(venue_id)


def at_event(read: Reader, event_id: int) -> Choices:
    return read(choices, rows.terms(read, event_id).venue_id)


def in_league(read: Reader, event_id: int) -> Choices | None:
    """Those of the event's league, if it has one."""
    event = rows.terms(read, event_id)
    if event.league is None:
        return None
    venues = event.league.organisation.venues.values_list("pk", flat=True)
    read.watch(sources.league(event.league.pk), *map(sources.publicity, venues))
    return selectors.of_league(event.league)


def naming(read: Reader, event_id: int) -> Naming:
    """Only a house that shortens names follows the entries for it."""
    chosen = read(at_event, event_id)
    if chosen.shortens:
        read.watch(sources.roll(event_id))
    return selectors.naming(event_id, chosen)


def wording(read: Reader, event_id: int, name: str) -> str:
    """Of one entry's name. Those who sign up later cannot alter it, so it does not follow them."""
    read(at_event, event_id)
    known = read.borrow(naming, event_id)
    return (known if name in known.short else read(naming, event_id)).of(name)


def hidden_shares(read: Reader, event_id: int) -> frozenset[int]:
    """The entries whose prizes the public is not told."""
    parties = selectors.in_deal(rows.terms(read, event_id))
    return parties if parties and not read(at_event, event_id).shares else frozenset()
