"""Those who come after the start, and have a seat to find."""

from datetime import datetime, timedelta

from django.db.models import QuerySet

from tables.displays.selectors import lobby, publicity
from tables.displays.selectors.lobby import NOTICE, Moved, Seated
from tables.live import rows
from tables.live.store import Reader
from tables.models import Seat
from tables.seating.selectors import room
from tournaments.core import sources

FIRST_MINUTES = timedelta(minutes=15)  # in which everybody's seat is listed
AWAITED_FOR = timedelta(hours=2)  # a room with no desk and no tablets never says that anybody has come
MOST_NOTICES = 24


def started_at(read: Reader, event_id: int) -> datetime | None:
    return rows.terms(read, event_id).started_at


def awaited(read: Reader, event_id: int) -> tuple[Seated, ...]:
    """Those who have a seat and have not come, in the order of their names."""
    return lobby.by_name(read, event_id, _awaited(read, event_id))


def any_awaited(read: Reader, event_id: int) -> bool:
    return _awaited(read, event_id).exists()


def just_seated(read: Reader, event_id: int) -> tuple[Moved, ...]:
    """Late entries and re-entries, newest first."""
    read.watch(sources.field(event_id), sources.room(event_id))
    if (started := read(started_at, event_id)) is None:
        return ()
    late = room.seats(event_id).filter(entry__entered_at__gt=max(started, read.now - NOTICE))
    found = late.order_by("-entry__entered_at", "entry").values_list(*lobby.SEATED, "entry__entered_at")
    naming = read(publicity.naming, event_id)
    return tuple(
        Moved(Seated(naming.of(name, namesake), table, seat), at + NOTICE)
        for name, namesake, table, seat, at in found[:MOST_NOTICES]
    )


def _awaited(read: Reader, event_id: int) -> QuerySet[Seat]:
    """A player who is changing tables is expected too, but has been seen."""
    read.watch(sources.everything(event_id), sources.field(event_id), sources.room(event_id))
    return room.seats(event_id).filter(presence=Seat.Presence.EXPECTED, entry__checked_in_at=None)
