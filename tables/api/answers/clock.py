"""The clock, as the lobby shows it."""

from datetime import datetime, timedelta
from math import ceil
from typing import Self

from rules_engine.structure.blinds import Break
from tables.api.answers.base import Shape
from tables.live import rows
from tables.live.store import Reader


class Clock(Shape):
    running: bool
    level: int
    """In a break, this and the amounts are those of the level that follows."""
    is_break: bool
    small_blind: int
    big_blind: int
    ante: int
    seconds_left: int
    """Of the level or the break, when this was sent."""
    ends_at: datetime | None
    """When the level or the break ends, or null while the clock stands."""

    def at(self, now: datetime) -> Self:
        if self.ends_at is None:
            return self
        return self.model_copy(update={"seconds_left": _seconds(self.ends_at - now)})


def project(read: Reader, event_id: int) -> Clock:
    event = rows.clocked(read, event_id)
    clock, past_last = event.clock.at(read.now), event.rulebook.timing.past_last_level
    level, ends_at = clock.structure.level_from(clock.stage, past_last), event.clock.starts_at(clock.stage + 1)
    is_break = isinstance(clock.structure.stage(clock.stage, past_last), Break)
    read.changes_at(ends_at)
    return Clock(
        running=clock.running,
        level=clock.structure.level_number(clock.stage) + is_break,
        is_break=is_break,
        small_blind=level.small_blind,
        big_blind=level.big_blind,
        ante=level.ante,
        seconds_left=0 if ends_at else _seconds(clock.remaining),
        ends_at=ends_at,
    )


def _seconds(left: timedelta) -> int:
    return max(0, ceil(left.total_seconds()))
