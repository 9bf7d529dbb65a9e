"""What the call of the last hands means for a table that is about to deal."""

from typing import Any

from tables.bagging.selectors import last_hands
from tables.models import EventTable
from tournaments.core.change import EventChange
from tournaments.days.selectors import days
from tournaments.models import LogEntry


def objection(change: EventChange, table: EventTable) -> str:
    """Why it deals no more, if that is so."""
    if (called := _call_before_the_deal(change)) is None:
        return ""
    if days.bags(change.event).filter(table=table.number).exists():
        return "This table has begun to bag, so no new hand is dealt."
    return "" if last_hands.left(called, table.number) else "This table has had its last hand."


def counted(change: EventChange) -> dict[str, Any]:
    """What the log keeps of a deal that is one of the last hands."""
    called = _call_before_the_deal(change)
    return {"call": called.pk} if called else {}


def _call_before_the_deal(change: EventChange) -> LogEntry | None:
    """A late fact may be about a hand from before the call."""
    called = last_hands.call(change.event)
    return None if called and change.ask.is_late and change.happened_at < called.at else called
