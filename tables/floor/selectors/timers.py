"""The timers that can cost a player their place."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto

from django.db.models import QuerySet

from tables.models import Seat
from tables.seating.selectors import room
from tournaments.entries.selectors import field
from tournaments.models import Entry, Event


class Kind(StrEnum):
    CALL = auto()
    NO_SHOW = auto()
    ABSENCE = auto()


@dataclass(frozen=True)
class Timer:
    kind: Kind
    entry: Entry
    due_at: datetime | None  # None while play stands, which stops an absence from running out

    @property
    def is_doubtful(self) -> bool:
        """An absence that rests only on an unseen receipt, which the dealer may have forgotten to tick."""
        return self.kind is Kind.ABSENCE and self.entry.seat.is_present


def _called_since(event_id: int, at: datetime) -> QuerySet[Entry]:
    return field.unseated(event_id).filter(called_at__gte=at)


def _missing(event_id: int) -> QuerySet[Seat]:
    return room.seats(event_id).filter(after_hand__isnull=True, entry__checked_in_at=None)


def _away(event_id: int) -> QuerySet[Seat]:
    return room.seats(event_id).filter(after_hand__isnull=True).exclude(away_from=None)


def running(event: Event, now: datetime) -> list[Timer]:
    if not event.is_running:
        return []
    entering, allowed = event.rulebook.entries, timedelta(minutes=event.rulebook.floor.absent_minutes)
    found = []
    if entering.call_minutes and event.started_at:
        for entry in _called_since(event.pk, event.started_at):
            assert entry.called_at is not None
            found.append(Timer(Kind.CALL, entry, entry.called_at + timedelta(minutes=entering.call_minutes)))
    if entering.no_shows != "blinded_off" and not event.entry_open:
        found += [Timer(Kind.NO_SHOW, seat.entry, event.entry_closed_at) for seat in _missing(event.pk)]
    for seat in _away(event.pk) if allowed else []:
        assert seat.away_from is not None
        left = seat.away_from + allowed - event.played_by(now)
        runs = event.playing_since is not None or left <= timedelta(0)
        found.append(Timer(Kind.ABSENCE, seat.entry, now + left if runs else None))
    return found


def due(timers: list[Timer], now: datetime) -> list[Timer]:
    return [timer for timer in timers if timer.due_at and timer.due_at <= now]
