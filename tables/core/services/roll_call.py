"""Finding that a paired device has gone silent, or is back.

A ping is only noted in memory. Every few seconds each web process stores, in one statement, which devices it has heard.
Screens are told only when one goes out of touch or returns.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet

from tables.dealer.selectors.contact import SILENCE
from tables.operations.selectors import outages
from tournaments.core.change import Ask, Change, change_venue, writing
from tournaments.models import Venue


@dataclass(frozen=True)
class Roll:
    """One kind of device."""

    paired: Callable[[], QuerySet[Any]]
    venue: str  # the lookup from one of them to its venue
    at: Callable[[Venue], Q]  # with no join, so that an update that has waited for a row checks it again
    changed: Callable[[Change], None] = lambda change: None  # one has come into touch or gone out of it
    heard: set[int] = field(default_factory=set)  # the sockets' event loop adds, and the roll call's thread pops


class RollCall:
    """One web process's job, called every `ROUND`."""

    def __init__(self, roll: Roll, started_at: datetime) -> None:
        self.roll = roll
        self.started_at = started_at
        self.heard_before: set[int] = set()

    def __call__(self, now: datetime) -> None:
        heard = {self.roll.heard.pop() for _ in range(len(self.roll.heard))}
        # A device is back a round after it is heard. By then the taps that a tablet kept are in, and its count is good.
        back, self.heard_before = self.heard_before, heard
        self.started_at = min(self.started_at, now)  # the clock may have been set back
        paired = self.roll.paired()
        in_touch = paired.filter(out_of_touch=False)
        self._stamp(in_touch.filter(Q(pk__in=heard) | Q(heard_at__gt=now + SILENCE)), now)
        self._mark(paired.filter(pk__in=back, out_of_touch=True), now, out_of_touch=False, heard_at=now)
        if now - self._listening_since(now) >= SILENCE:
            self._mark(in_touch.filter(Q(heard_at=None) | Q(heard_at__lte=now - SILENCE)), now, out_of_touch=True)

    def _listening_since(self, now: datetime) -> datetime:
        """The server's own silence is not held against a device."""
        return max(self.started_at, outages.in_service_since(now) or self.started_at)

    def _stamp(self, devices: QuerySet[Any], now: datetime) -> None:
        """Waits for no row, so two processes that heard the same devices cannot deadlock."""
        if devices.exists():
            with writing():
                free = devices.select_for_update(skip_locked=True, no_key=True).values("pk")
                self.roll.paired().filter(pk__in=free).update(heard_at=now)

    def _mark(self, devices: QuerySet[Any], now: datetime, **values: object) -> None:
        def work(change: Change) -> str:
            if devices.filter(self.roll.at(change.venue)).update(**values):  # or another process was first
                self.roll.changed(change)
            return ""

        for venue_id in set(devices.values_list(self.roll.venue, flat=True)):
            change_venue(Ask(now=now), venue_id, work)
