"""The tickets that have yet to be used. It reads no result, so an event's field can ask."""

from django.db.models import Exists, OuterRef, QuerySet

from tournaments.models import Event, Redemption, Ticket
from tournaments.tickets.selectors import satellites


def owed() -> QuerySet[Ticket]:
    in_use = Redemption.objects.filter(ticket=OuterRef("pk"), returned=False)
    return Ticket.objects.filter(~Exists(in_use), ended="").order_by("number")


def owed_for(event: Event) -> QuerySet[Ticket]:
    return owed().filter(satellite__in=satellites.entering(event).values("pk"))
