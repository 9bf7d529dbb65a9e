"""The clock as it stood at an earlier time."""

from datetime import datetime, timedelta

from rules_engine.structure.clock import Clock
from tournaments.models import Action, Event, LogEntry


def at(event: Event, moment: datetime) -> Clock:
    """Each change to the clock logs the anchor that it replaced, so the first after the moment has the answer."""
    clock = event.clock
    if clock.since is not None and clock.since <= moment:
        return clock.at(moment)
    later = event.log.filter(at__gt=moment, data__before__has_key="microseconds").order_by("pk").first()
    return (replaced_by(event, later) if later else clock).at(moment)


def replaced_by(event: Event, change: LogEntry) -> Clock:
    """The clock as it was anchored before a logged change to it."""
    before = change.data["before"]
    since = datetime.fromisoformat(before["since"]) if before["since"] else None
    return Clock(event.structure, before["stage"], timedelta(microseconds=before["microseconds"]), since)


def hand_for_hand(event: Event, moment: datetime) -> tuple[datetime, datetime] | None:
    """When the hand for hand that was on at the moment began and ended, if there was one and it is over."""
    actions = (Action.HAND_FOR_HAND, Action.HAND_FOR_HAND_ENDED, Action.LAST_HANDS)
    calls = event.log.filter(action__in=actions, undone=False).order_by("pk")
    began, ended = calls.filter(at__lte=moment).last(), calls.filter(at__gt=moment).first()
    return (began.at, ended.at) if began and ended and began.action == Action.HAND_FOR_HAND else None
