"""The floor's call of the last hands, and how many each table has left. Both are read from the log, so follow undo."""

from collections import Counter

from tournaments.models import Action, Event, LogEntry

_ENDS_A_CALL = (Action.PLAYED_ON, Action.FINISHED)


def call(event: Event) -> LogEntry | None:
    """The one that stands. Asking costs a one-day event nothing."""
    if event.tournament_id is None or not event.is_running:
        return None
    last = event.log.filter(action=Action.LAST_HANDS, undone=False).order_by("pk").last()
    if last is None or event.log.filter(action__in=_ENDS_A_CALL, undone=False, pk__gt=last.pk).exists():
        return None
    return last


def dealt(called: LogEntry) -> Counter[int]:
    """By table number, how many of the last hands have been dealt."""
    deals = LogEntry.objects.filter(event=called.event_id, action=Action.NEXT_HAND, undone=False, pk__gt=called.pk)
    return Counter(data["table"] for data in deals.values_list("data", flat=True) if data.get("call") == called.pk)


def left(called: LogEntry, table: int) -> int:
    hands: int = called.data["hands"]
    return max(0, hands - dealt(called)[table])
