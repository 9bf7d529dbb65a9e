"""Which televisions are alive. Their rows are watched, so the staff's page follows by itself."""

from django.db.models import Q

from tables.core.services.roll_call import Roll
from tables.models import Television

ROLL = Roll(Television.objects.exclude(venue=None).all, "venue", lambda venue: Q(venue=venue))


def hear(television_id: int) -> None:
    ROLL.heard.add(television_id)
