"""The clock as it stood at an earlier time."""

from datetime import datetime, timedelta

from rules_engine.structure.clock import Clock
from tournaments.models import Event


def at(event: Event, moment: datetime) -> Clock:
    """Each change to the clock logs the anchor that it replaced, so the first after the moment has the answer."""
    clock = event.clock
    if clock.since is not None and clock.since <= moment:
        return clock.at(moment)
    later = event.log.filter(at__gt=moment, data__before__has_key="microseconds").order_by("pk").first()
    if later is not None:
        was = later.data["before"]
        since = datetime.fromisoformat(was["since"]) if was["since"] else None
        clock = Clock(clock.structure, was["stage"], timedelta(microseconds=was["microseconds"]), since)
    return clock.at(moment)
