"""The floor's call of the last hands, and how many each table has left. Both are read from the log, so follow undo."""

from collections import Counter
from collections.abc import Iterable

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


def left(called: LogEntry, tables: Iterable[int]) -> dict[int, int]:
    """By table number, the hands that are still to be dealt."""
    deals = LogEntry.objects.filter(event=called.event_id, action=Action.NEXT_HAND, undone=False, pk__gt=called.pk)
    dealt = Counter(data["table"] for data in deals.values_list("data", flat=True) if data.get("call") == called.pk)
    return {number: max(0, called.data["hands"] - dealt[number]) for number in tables}
