"""The loan that a tablet's tap names, and the bust that its dealer may still undo."""

from datetime import datetime, timedelta

from tables.models import EventTable
from tournaments.models import Action, ChipChange, LogEntry, sql

UNDO_MINUTES = 10  # after which a bust is the floor's to undo
_WITH_VENUE = sql.Select(EventTable, "eventtable.id = %s", "table", "table__venue")


def with_venue(loan_id: int) -> EventTable | None:
    return _WITH_VENUE.first(loan_id)


def last_bust(table: EventTable, now: datetime) -> LogEntry | None:
    busts = table.event.log.order_by("-pk").filter(action=Action.BUSTED, undone=False, data__table=table.number)
    busts = busts.exclude(data__why__in=[ChipChange.Why.PENALTY, ChipChange.Why.DISQUALIFIED], data__has_key="why")
    return busts.filter(at__gt=now - timedelta(minutes=UNDO_MINUTES)).first()


def bust_between_hands(table: EventTable, now: datetime) -> LogEntry | None:
    """In action mode: the last bust, if no tracked hand led to it and none has been dealt since."""
    bust = last_bust(table, now)
    if bust is None or "hand" in bust.data:
        return None
    dealt = table.event.log.filter(action=Action.NEXT_HAND, undone=False, data__table=table.number, pk__gt=bust.pk)
    return None if dealt.exists() else bust
