"""Whether somebody who came with a bag has played from it."""

from datetime import datetime, timedelta

from django.db.models import Q

from tables.models import EventTable
from tables.seating.selectors import room
from tournaments.days.selectors import carried
from tournaments.models import Action, Entry, Event

# A dealer in seats mode need not report a hand. So one has been dealt once a table has played for this long.
DEALT_WITHIN = timedelta(minutes=5)


def has_had(event: Event, entry: Entry, now: datetime) -> bool:
    """An absent player is dealt in too."""
    seat = room.seat_of(entry)
    if seat is None or seat.hand_id:
        return True
    played = event.log.filter(action__in=[Action.BUSTED, Action.BAGGED], entries=entry, undone=False)
    if played.exists():  # wherever they have been seated since
        return True
    moves = list(event.moves.filter(entry=entry).order_by("pk").values_list("from_table", "at"))
    since: datetime | None = None
    sitting = Q(pk=None)
    for table, left_at in moves:
        sitting |= _at(table, since) & Q(at__lte=left_at)
        since = left_at
    hands = event.log.filter(action__in=[Action.NEXT_HAND, Action.BUSTED], undone=False).exclude(data__has_key="why")
    if hands.filter(sitting | _at(seat.table.number, since)).exists():
        return True
    stays = [*moves, (seat.table.number, now)]
    return _in_play_today(event, now) >= DEALT_WITHIN and any(_has_dealt_unreported(event, *stay) for stay in stays)


def _at(table: int, since: datetime | None) -> Q:
    return Q(data__table=table) & (Q(at__gt=since) if since else Q())


def _in_play_today(event: Event, now: datetime) -> timedelta:
    return timedelta(0) if carried.awaits_start(event) else event.played_by(now) - carried.played_before(event)


def _has_dealt_unreported(event: Event, number: int, until: datetime) -> bool:
    """A table deals nothing unreported once it is in action mode, or while the floor has halted it."""
    assert event.started_at is not None
    table = event.tables.filter(number=number).first()
    logged = event.log.filter(data__table=number, undone=False).order_by("pk").values_list("at", flat=True)
    ends = [until]
    if table and table.mode == EventTable.Mode.ACTION:
        ends.append(logged.filter(action=Action.MODE_CHANGED).last() or event.started_at)
    if table and table.held:
        ends.append(logged.filter(action=Action.TABLE_HELD).last() or event.started_at)
    return min(ends) - event.started_at >= DEALT_WITHIN
