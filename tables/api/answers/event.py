"""What anybody may know of an event."""

from datetime import datetime
from typing import Self

from tables.api.answers import clock
from tables.api.answers.base import Shape
from tables.displays.selectors.listing import listing
from tables.live import states
from tables.live.store import Reader


class Event(Shape):
    code: str
    name: str
    venue: str
    """The venue's code."""
    status: str
    """`sign_up`, `drawn`, `running`, `bagged`, `finished` or `cancelled`."""
    starts_at: datetime
    entries: int
    """How many have had chips, with re-entries."""
    players_left: int
    clock: clock.Clock

    def at(self, now: datetime) -> Self:
        timed = self.clock.at(now)
        return self if timed is self.clock else self.model_copy(update={"clock": timed})


def project(read: Reader, event_id: int) -> Event:
    event, field = read(listing, event_id), read(states.summary, event_id)
    return Event(
        code=event.code,
        name=event.name,
        venue=event.house.code,
        status=event.status,
        starts_at=event.starts_at,
        entries=field.entries,
        players_left=field.left,
        clock=clock.project(read, event_id),
    )
