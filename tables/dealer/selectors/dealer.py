"""The loan that a tablet's tap names, and the bust that its dealer may still undo."""

import json
from datetime import datetime, timedelta

from tables.models import EventTable
from tournaments.models import Action, ChipChange, LogEntry, sql

UNDO_MINUTES = 10  # after which a bust is the floor's to undo
_WITH_VENUE = sql.Select(EventTable, "eventtable.id = %s", "table", "table__venue")
_LOGGED = sql.Select(LogEntry, "id = %s")
_BUSTS_SINCE = """
    SELECT id, data FROM tournaments_logentry
    WHERE event_id = %s AND action = 'busted' AND NOT undone AND at > %s ORDER BY id DESC
"""
_THE_FLOORS = (ChipChange.Why.PENALTY, ChipChange.Why.DISQUALIFIED)


def with_venue(loan_id: int) -> EventTable | None:
    return _WITH_VENUE.first(loan_id)


def last_bust(table: EventTable, now: datetime) -> LogEntry | None:
    recent = sql.values(_BUSTS_SINCE, table.event_id, now - timedelta(minutes=UNDO_MINUTES))
    for pk, data in ((pk, json.loads(data)) for pk, data in recent):
        if data["table"] == table.number and data.get("why") not in _THE_FLOORS:
            return _LOGGED.first(pk)
    return None


def bust_between_hands(table: EventTable, now: datetime) -> LogEntry | None:
    """In action mode: the last bust, if no tracked hand led to it and none has been dealt since."""
    bust = last_bust(table, now)
    if bust is None or "hand" in bust.data:
        return None
    dealt = table.event.log.filter(action=Action.NEXT_HAND, undone=False, data__table=table.number, pk__gt=bust.pk)
    return None if dealt.exists() else bust
