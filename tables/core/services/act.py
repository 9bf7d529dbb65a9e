"""The way in for every change to an event, and for the passing of time."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import OperationalError
from django.utils import timezone

from tables.core.services.settle import EVERYTHING, settle
from tables.desk.services import desk
from tables.floor.services import timers
from tables.operations.selectors import outages
from tables.operations.selectors.setbacks import ahead_of
from tables.operations.services import setbacks
from tournaments.core import organisation_lock, sources
from tournaments.core.change import Ask, EventChange, Outcome, commit, lock
from tournaments.entries.selectors import field
from tournaments.events.services import schedule
from tournaments.models import Action, Event, Tournament, sql

# A timer that is this late has met an outage, during which nobody could pay or check in. It asks the floor.
OUTAGE = timedelta(minutes=1)
_LOCKED_EVENT = sql.Select(Event, "event.id = %s", "venue", lock=True)
logger = logging.getLogger(__name__)

Work = Callable[[EventChange], str]


def act(ask: Ask, event_id: int, work: Work, *, alone: bool = False) -> Outcome:
    """Locks the event, records whatever has fallen due, does the work, and settles what follows from it.

    With `alone`, nothing else changes anywhere in the organisation meanwhile, so the work may write to other events.
    """

    def work_and_settle(change: EventChange) -> str:
        message = work(change)
        settle(change)
        return message

    return commit(ask, lambda: _begin(ask, event_id, alone=alone), work_and_settle)


def advance_event(event_id: int, now: datetime | None = None) -> None:
    """Records what has fallen due in one event. Calling it twice, or early, does nothing."""
    ask = Ask(now=now)
    commit(ask, lambda: _begin(ask, event_id), lambda _: "")


def advance_due(now: datetime | None = None) -> None:
    """With no time given, each event reads the real one once it is locked. One read earlier would seem set back."""
    follow_setback(now)
    _advance_each([event_id for event_id, _ in due_by(now or timezone.now())], now)


def follow_setback(now: datetime | None = None) -> None:
    _advance_each(ahead_of(now or timezone.now()), now)


def _advance_each(event_ids: list[int], now: datetime | None) -> None:
    for event_id in event_ids:
        try:
            advance_event(event_id, now)
        except OperationalError as error:
            logger.warning("Could not advance event %s: %s", event_id, error)
        except Exception:
            logger.exception("Could not advance event %s", event_id)  # which must not hold up the others


def due_by(moment: datetime) -> list[tuple[int, datetime]]:
    due = Event.objects.filter(next_due_at__lte=moment).values_list("pk", "next_due_at")
    return [(event_id, at) for event_id, at in due if at]


def _begin(ask: Ask, event_id: int, *, alone: bool = False) -> EventChange:
    organisation_lock.for_event(event_id, alone=alone)
    [event] = _LOCKED_EVENT.all(event_id)
    if event.tournament_id:
        _lock_tournament(event.tournament_id)
    change = EventChange(ask, event)
    setbacks.keep_place(change)
    due_at = change.event.next_due_at
    if due_at is not None and due_at <= change.now:
        _record_due(change.by_itself())
        change.settled()
    return change


def _lock_tournament(tournament_id: int) -> None:
    """What a player may do in one flight depends on the others, so a tournament's days take turns."""
    lock(Tournament.objects.all(), tournament_id)


def _record_due(change: EventChange) -> None:
    setbacks.mark(change)
    if not change.event.is_cash:
        schedule.announce_stages(change)
        schedule.update_entry(change)
    change.first_logged = None
    change.touch(sources.activity(change.event.pk))  # a timer that runs out may write nothing
    _lapse_if_due(change)
    if change.event.rulebook.floor.automatic_timers:
        timers.enforce_due(change, since=_on_time_since(change.now))
    settle(change, EVERYTHING)


def _on_time_since(now: datetime) -> datetime:
    """A timer that ran out before this is left to the floor."""
    return max(now - OUTAGE, outages.in_service_since(now) or now - OUTAGE)


def _lapse_if_due(change: EventChange) -> None:
    event = change.event
    if event.lapse != Event.Lapse.AHEAD or event.lapse_at is None or change.now < event.lapse_at:
        return
    event.lapse = Event.Lapse.ASKING
    if not (lapsing := field.lapsing(event).count()):
        return
    # Once somebody is out, a seated player who never checked in may well be playing.
    if event.lapse_automatically and event.lapse_at > _on_time_since(change.now) and not field.bust_order(event):
        desk.lapse(change, release=True)
    else:
        change.log(Action.LAPSE_DUE, at=event.lapse_at, players=lapsing)
