"""The kinds of later log entry that can block an undo."""

from collections.abc import Callable

from django.db.models import Q, QuerySet

from tables.history.declaration import Blocker
from tournaments.models import Action, LogEntry

PLAY = (Action.BUSTED, Action.NEXT_HAND)
NOTHING = Q(pk=None)


def after(step: LogEntry) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(event=step.event_id, pk__gt=step.pk, undone=False).order_by("pk")


def anywhere(*actions: Action) -> Blocker:
    return lambda step: Q(action__in=actions)


def for_its_players(*actions: Action) -> Blocker:
    return lambda step: Q(action__in=actions, entries__in=step.entries.all())


def at_its_table(*actions: Action) -> Blocker:
    return lambda step: Q(action__in=actions, data__table=step.data["table"])


def closing_of(tables_left: Callable[[LogEntry], set[int]]) -> Blocker:
    """Nobody goes back to a table that has been broken or drawn again."""

    def blocker(step: LogEntry) -> Q:
        if not (left := tables_left(step)):
            return NOTHING
        closings = after(step).filter(action__in=[Action.TABLE_BROKEN, Action.MERGED])
        breaks = [one.pk for one in closings if left & {*one.data["tables"], one.data.get("table")}]
        return Q(action__in=[Action.FINAL_TABLE, Action.FIELD_REDRAWN]) | Q(pk__in=breaks)

    return blocker
