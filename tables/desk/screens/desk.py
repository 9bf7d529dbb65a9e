"""The live half of the desk's page. The other half is its search."""

from dataclasses import dataclass

from tables.desk.screens.door import Door, door
from tables.desk.selectors import queue
from tables.displays.screens.words import availability
from tables.displays.selectors.listing import listing
from tables.floor.screens.waitlist import Waitlist, waitlist
from tables.floor.selectors.entrants import Entrant
from tables.floor.selectors.terms import Terms, own_takings, terms
from tables.live import states
from tables.live.store import Reader
from tournaments.entries.selectors.field import Field


@dataclass(frozen=True)
class Desk:
    event: Terms
    field: Field
    own_takings: int  # a flight's part of the pool
    availability: str
    door: Door
    owing: int
    called: tuple[Entrant, ...]
    refunds: tuple[queue.Refund, ...]
    waitlist: Waitlist | None
    last_change: int | None  # the search runs again whenever this changes


def project(read: Reader, event_id: int) -> Desk:
    event, field = read(terms, event_id), read(states.summary, event_id)
    expects_some = not event.is_over and field.holding > field.left
    return Desk(
        event=event,
        field=field,
        own_takings=read(own_takings, event_id) if event.flight else 0,
        availability=availability(read(listing, event_id), field),
        door=door(read, event),
        owing=0 if event.is_concluded else field.owing,
        called=read(queue.called, event_id) if expects_some else (),
        refunds=read(queue.refunds, event_id),
        waitlist=waitlist(read, event),
        last_change=read(queue.last_change, event_id),
    )
