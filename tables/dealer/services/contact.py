"""Finding that a tablet has gone silent, or is back.

A ping is only noted in memory. Every few seconds each web process stores, in one statement, which tablets it has heard.
Screens are told only when one goes out of touch or returns.
"""

from datetime import datetime

from django.db.models import Q, QuerySet

from tables.dealer.selectors.contact import SILENCE
from tables.models import EventRoom, Tablet
from tables.operations.selectors import outages
from tournaments.core import sources
from tournaments.core.change import Ask, Change, change_venue, writing
from tournaments.models import Event

_heard: set[int] = set()  # the sockets' event loop adds, and the roll call's thread pops


def hear(tablet_id: int) -> None:
    _heard.add(tablet_id)


class RollCall:
    """One web process's job, called every `ROUND`."""

    def __init__(self, started_at: datetime) -> None:
        self.started_at = started_at
        self.heard_before: set[int] = set()

    def __call__(self, now: datetime) -> None:
        heard = {_heard.pop() for _ in range(len(_heard))}
        # A tablet is back a round after it is heard. By then the taps that it kept are in, and its count can be used.
        back, self.heard_before = self.heard_before, heard
        self.started_at = min(self.started_at, now)  # the clock may have been set back
        in_touch = Tablet.objects.filter(table__isnull=False, out_of_touch=False)
        _stamp(in_touch.filter(Q(pk__in=heard) | Q(heard_at__gt=now + SILENCE)), now)
        _mark(Tablet.objects.filter(pk__in=back, out_of_touch=True), now, out_of_touch=False, heard_at=now)
        if now - self._listening_since(now) >= SILENCE:
            _mark(in_touch.filter(Q(heard_at=None) | Q(heard_at__lte=now - SILENCE)), now, out_of_touch=True)

    def _listening_since(self, now: datetime) -> datetime:
        """The server's own silence is not held against a tablet."""
        return max(self.started_at, outages.in_service_since(now) or self.started_at)


def changed(change: Change) -> None:
    """A table may have come into touch or gone out of it. Events that accept suggestions by themselves look again."""
    change.touch(sources.contact(change.venue.pk))
    rooms = EventRoom.objects.filter(event__venue=change.venue, auto_accept=True).exclude(event__status__in=Event.OVER)
    change.to_settle.update(rooms.values_list("event", flat=True))


def _stamp(tablets: QuerySet[Tablet], now: datetime) -> None:
    """Waits for no row, so two processes that heard the same tablets cannot deadlock."""
    if tablets.exists():
        with writing():
            free = tablets.select_for_update(skip_locked=True, no_key=True).values("pk")
            Tablet.objects.filter(pk__in=free).update(heard_at=now)


def _mark(tablets: QuerySet[Tablet], now: datetime, **values: object) -> None:
    def work(change: Change) -> str:
        if tablets.filter(table__in=change.venue.tables.all()).update(**values):  # or another process was first
            changed(change)
        return ""

    for venue_id in set(tablets.values_list("table__venue", flat=True)):
        change_venue(Ask(now=now), venue_id, work)
