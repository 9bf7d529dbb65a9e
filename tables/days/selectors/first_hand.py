"""Whether somebody who came with a bag has played from it."""

from datetime import datetime

from django.db.models import Q

from tables.seating.selectors import room
from tournaments.models import Action, Entry, Event


def has_had(event: Event, entry: Entry) -> bool:
    """An absent player is dealt in too. In seats mode a hand is known of once the button moves or somebody is out."""
    seat = room.seat_of(entry)
    if seat is None or seat.hand_id:
        return True
    played = event.log.filter(action__in=[Action.BUSTED, Action.BAGGED], entries=entry, undone=False)
    if played.exists():  # wherever they have been seated since
        return True
    since: datetime | None = None
    sitting = Q(pk=None)
    for move in event.moves.filter(entry=entry).order_by("pk"):
        sitting |= _at(move.from_table, since) & Q(at__lte=move.at)
        since = move.at
    hands = event.log.filter(action__in=[Action.NEXT_HAND, Action.BUSTED], undone=False).exclude(data__has_key="why")
    return hands.filter(sitting | _at(seat.table.number, since)).exists()


def _at(table: int, since: datetime | None) -> Q:
    return Q(data__table=table) & (Q(at__gt=since) if since else Q())
