"""The one message that every screen of an event shares: the clock, and the announcement."""

import json
from dataclasses import dataclass
from datetime import datetime, timedelta

from tables.live import rows
from tables.live.store import Reader
from tournaments.core import topics
from tournaments.events.selectors.timeline import timeline

ANNOUNCED_FOR = timedelta(minutes=10)
ONE_LINE = 60  # characters, on a television


@dataclass(frozen=True)
class Clock:
    timeline: str = ""  # as JSON. A cash game has none
    announcement: str = ""
    announced_until: datetime | None = None

    @property
    def is_long(self) -> bool:
        return len(self.announcement) > ONE_LINE


def project(read: Reader, event_id: int) -> Clock:
    return Clock() if event_id == topics.NO_EVENT else read(state, event_id)


def state(read: Reader, event_id: int) -> Clock:
    event = rows.clocked(read, event_id)
    return Clock(
        "" if event.is_cash else json.dumps(timeline(event, read.now), separators=(",", ":")),
        event.announcement,
        event.announced_at and event.announced_at + ANNOUNCED_FOR,
    )
