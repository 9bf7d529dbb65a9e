"""What follows when a tablet goes silent, or is back."""

from django.db.models import Q

from tables.core.services.roll_call import Roll
from tables.models import EventRoom, Tablet
from tournaments.core import sources
from tournaments.core.change import Change
from tournaments.models import Event


def changed(change: Change) -> None:
    """A table may have come into touch or gone out of it. Events that accept suggestions by themselves look again."""
    change.touch(sources.contact(change.venue.pk))
    rooms = EventRoom.objects.filter(event__venue=change.venue, auto_accept=True).exclude(event__status__in=Event.OVER)
    change.to_settle.update(rooms.values_list("event", flat=True))


ROLL = Roll(
    Tablet.objects.exclude(table=None).all, "table__venue", lambda venue: Q(table__in=venue.tables.all()), changed
)


def hear(tablet_id: int) -> None:
    ROLL.heard.add(tablet_id)
