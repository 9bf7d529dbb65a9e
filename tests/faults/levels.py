"""Brings the end of a level within a test's reach."""

from tournaments.events.services import clock
from tournaments.models import Action


def leave_a_second(night):
    """Takes all but a second or two off the level, and returns when the next one starts."""

    def shift(change):
        reading = change.event.clock.at(change.now)
        return clock.shift(change, 1 - int(reading.remaining.total_seconds()), reading.stage)

    night.do(shift)
    return night.event.clock.starts_at(night.event.clock_stage + 1)


def logged_starts(night):
    return list(night.event.log.filter(action=Action.STAGE_BEGAN).order_by("pk").values_list("at", flat=True))
