"""The log keeps the times at which it was written, so they need adjusting once the server's clock has been set back."""

from datetime import datetime, timedelta

from tournaments.models import Action, LogEntry


def set_back_since(logged: LogEntry) -> timedelta:
    setbacks = LogEntry.objects.filter(event=logged.event_id, action=Action.TIME_WENT_BACK, pk__gt=logged.pk)
    return timedelta(microseconds=sum(int(setback.data["microseconds"]) for setback in setbacks))


def by_present_clock(logged: LogEntry) -> datetime:
    """When it happened, for comparing with now or with the times that an event counts from."""
    return logged.at - set_back_since(logged)
