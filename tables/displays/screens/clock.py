"""The one message that every screen of an event shares: the clock, and the announcement."""

import json
from dataclasses import dataclass
from datetime import datetime, timedelta

from tables.days.selectors.awaiting import day_to_start
from tables.displays.selectors import day_end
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
    standing = {"standing": words} if (words := why_standing(read, event_id)) else {}
    return Clock(
        "" if event.is_cash else json.dumps({**timeline(event, read.now), **standing}, separators=(",", ":")),
        event.announcement,
        event.announced_at and event.announced_at + ANNOUNCED_FOR,
    )


def why_standing(read: Reader, event_id: int) -> str:
    """What screens say in place of "Paused", at either end of a tournament's day."""
    if rows.terms(read, event_id).tournament_id is None:
        return ""
    if (hands := read(day_end.hands_called, event_id)) is not None:
        return "Last hands" if hands else "Bagging"
    return "About to start" if read(day_to_start, event_id) else ""
