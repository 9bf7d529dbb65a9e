"""Which event has a physical table."""

from django.db.models import F, QuerySet

from tables.models import EventTable


def last(table_id: int) -> QuerySet[EventTable]:
    """The loan to the event that has the table or, so that its players can be sent on, to the one that had it last."""
    loans = EventTable.objects.filter(table=table_id, opened_at__isnull=False)
    return loans.order_by("-is_open", F("opened_at").desc(), "-pk")[:1]
