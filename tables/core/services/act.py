"""The way in for every change to an event, and for the passing of time."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import OperationalError
from django.utils import timezone

from rules_engine.errors import Refusal
from tables.core.services.settle import EVERYTHING, settle
from tables.desk.services import desk
from tables.floor.services import timers
from tables.operations.selectors import outages
from tables.operations.selectors.setbacks import ahead_of
from tables.operations.services import setbacks
from tables.setup.services import shared_terms
from tournaments.core import organisation_lock, sources
from tournaments.core.change import Ask, EventChange, Outcome, commit, lock
from tournaments.days.selectors import days
from tournaments.entries.selectors import field
from tournaments.events.services import schedule
from tournaments.models import Action, Event, Tournament, sql

# A timer that is this late has met an outage, during which nobody could pay or check in. It asks the floor.
OUTAGE = timedelta(minutes=1)
_LOCKED_EVENT = sql.Select(Event, "event.id = %s", "venue", lock=True)
logger = logging.getLogger(__name__)

Work = Callable[[EventChange], str]


class _SpansDays(Exception):
    """The work has altered what a tournament's days share, so it has to be done again, alone."""


def act(ask: Ask, event_id: int, work: Work, *, alone: bool = False) -> Outcome:
    """Locks the event, records whatever has fallen due, does the work, and settles what follows from it.

    With `alone`, nothing else changes anywhere in the organisation meanwhile, so the work may write to other events.
    Work that alters what a tournament's days share is always done so, and every day then takes it or none does.
    """

    def work_and_settle(change: EventChange) -> str:
        before = shared_terms.of(change.event)
        message = work(change)
        if (shared := shared_terms.altered(change.event, before)) and not alone:
            raise _SpansDays
        settle(change)
        return f"{message} {_share(change, shared)}".strip() if shared else message

    try:
        return commit(ask, lambda: _begin(ask, event_id, alone=alone), work_and_settle)
    except _SpansDays:
        return act(ask, event_id, work, alone=True)


@contextmanager
def other_day(change: EventChange, event_id: int) -> Iterator[EventChange]:
    """A change to another of the tournament's days, as part of one that is made `alone`."""
    there = _begin(change.ask, event_id, alone=True)
    try:
        yield there
        for action, data in there.notes:
            there.log(action, **data)
        settle(there)
    except Refusal as refusal:
        refusal.message = f"Day {there.event.day.label}: {refusal.message}"
        raise
    change.touch(*there.touched)
    change.to_settle |= there.to_settle


def _share(change: EventChange, names: list[str]) -> str:
    others = list(days.standing(change.event).exclude(pk=change.event.pk).values_list("pk", flat=True))
    for event_id in others:
        with other_day(change, event_id) as there:
            shared_terms.take(there, change, names)
    return "Every day of the tournament has the same." * bool(others)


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
