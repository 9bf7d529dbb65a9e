"""A later day may be opened long before it starts. Whatever is counted in real minutes waits for the start."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db.models import F

from tournaments.core.change import EventChange
from tournaments.days.selectors import carried
from tournaments.models import Action, LogEntry, Penalty

_MICROSECOND = timedelta(microseconds=1)


def start_if_first(change: EventChange) -> dict[str, Any]:
    """For a change that sets play going. Returns what its line in the log has to keep."""
    event = change.event
    if not carried.awaits_start(event):
        return {}
    assert event.started_at is not None
    opened = event.log.get(action=Action.DAY_OPENED, undone=False)
    waited, late = change.now - event.started_at, change.now - max(event.started_at, event.starts_at)
    unserved = [pk for pk, _ in opened.data["carried"]["penalties"]]
    _put_off(unserved, late)
    event.started_at = change.now
    return {
        "day": event.day.label,
        "start_moved": waited // _MICROSECOND,
        "unserved": unserved,
        "late": late // _MICROSECOND,
    }


def take_back(logged: LogEntry) -> None:
    """The clock's own undo moves the start back."""
    if "unserved" in logged.data:
        _put_off(logged.data["unserved"], -logged.data["late"] * _MICROSECOND)


def _put_off(penalties: Collection[int], by: timedelta) -> None:
    Penalty.objects.filter(pk__in=penalties).update(ends_at=F("ends_at") + by)
