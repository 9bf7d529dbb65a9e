"""Which event has a physical table."""

from tables.models import EventTable
from tournaments.models import sql

_LAST = sql.Select(
    EventTable, "table_id = %s AND opened_at IS NOT NULL ORDER BY is_open DESC, opened_at DESC, id DESC LIMIT 1"
)


def last(table_id: int) -> EventTable | None:
    """The loan to the event that has the table or, so that its players can be sent on, to the one that had it last."""
    return _LAST.first(table_id)
