"""The one way to write: lock, reload, do the work, log it, raise versions, and publish after commit."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum, auto
from functools import cache
from operator import attrgetter
from random import Random
from typing import Any, Self, TypeVar

from django.conf import settings
from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.models import Model, QuerySet
from django.db.models.functions import Coalesce, Least
from django.utils import timezone
from django.utils.module_loading import import_string

from rules_engine.errors import Code, Refusal
from tournaments.core import live, organisation_lock
from tournaments.models import Action, Entry, Event, LogEntry, Request, Staff, Venue, sql, watched
from tournaments.models.watched import Write

logger = logging.getLogger(__name__)
M = TypeVar("M", bound=Model)
_REQUEST = sql.Select(Request, "request.key = %s")
_EVENT_FIELDS = [field.attname for field in Event._meta.concrete_fields]
_event_values = attrgetter(*_EVENT_FIELDS)

# SQLite takes one writer at a time and makes the others poll. Queueing here is quicker, and fair.
_sqlite_writer = threading.RLock()


@dataclass(frozen=True)
class Ask:
    """Who wants a change, and from where."""

    staff: Staff | None = None
    device: str = ""
    key: str = ""  # a repeated key gets the first outcome
    after: str = ""  # the key of a queued tap that had to succeed first
    reason: str = ""
    is_floor: bool = False  # signed in with the floor's powers; whoever is named on a tablet is not
    overrule: bool = False  # set aside, for `reason`, whatever house rule stands in the way
    approval: str = ""  # the reference under which a locked format is changed
    sure: bool = False  # they have read the warning
    can_confirm: bool = False  # it comes from a page, which can put a question to somebody
    paid_by: str = ""  # how any money that it takes or pays out changes hands, if not in cash
    now: datetime | None = None  # None is the real time, read once the lock is held
    rng: Random = field(default_factory=secrets.SystemRandom)
    asked: str = ""  # the fingerprint of a program's request, whose key may stand for no other
    made_at: datetime | None = None  # for a tablet's fact: when it happened at the table
    is_late: bool = False  # and its tablet was out of touch, so could not be told of a halt or a move
    is_reported: bool = False  # or else a player reported it at `made_at`, and it has waited for approval

    @property
    def is_confined(self) -> bool:
        return self.staff is not None and self.staff.is_confined

    @property
    def is_through_api(self) -> bool:
        """Its answers to the house's questions are sent unasked, and nobody reads the message of a success."""
        return bool(self.asked)


@dataclass(frozen=True)
class Outcome:
    ok: bool
    message: str
    rule: str = ""
    logged: LogEntry | None = None
    remedy: str = ""
    paper: str = ""  # the address of a receipt or slip to print
    code: str = ""  # of a refusal


class Remedy(StrEnum):
    """What staff can add to a refused request to get it through. Each has a sheet in `templates/remedies/`."""

    OVERRULE = auto()
    APPROVAL = auto()
    CHECK = auto()
    MEMBER = auto()
    DEALER = auto()
    SURE = auto()
    STACK = auto()
    DECLARED = auto()


class Blocked(Refusal):
    def __init__(self, message: str, rule: str, remedy: Remedy, *, code: Code = Code.REFUSED) -> None:
        super().__init__(message, rule, code=code)
        self.remedy = remedy


class Change:
    """A change in progress at a venue. Services get one, and use it to log and to ask the floor."""

    def __init__(self, ask: Ask, venue: Venue) -> None:
        self.ask = ask
        self.venue = venue
        self.now = ask.now or timezone.now()
        self.rng = ask.rng
        self.touched: set[str] = set()
        self.to_settle: set[int] = set()  # events that may have something to do about it, once it has committed
        self.steps: dict[str, Any] = {}  # see `live.Announcement`
        self.rule = ""  # the house rule behind what was done, if the outcome should cite one
        self.paper = ""
        self.first_logged: LogEntry | None = None
        self.logged: set[Action] = set()
        self.notes: list[tuple[Action, dict[str, Any]]] = []  # logged last, so that undo finds the change itself first

    @property
    def happened_at(self) -> datetime:
        """Now, but for a fact from a tablet that was out of touch."""
        return self.ask.made_at if self.ask.made_at and self.ask.is_late else self.now

    def by_itself(self) -> Self:
        """The same change as the software carries it on. The log names nobody, and nobody can be asked or overrule."""
        automatic = copy(self)
        automatic.ask, automatic.notes = Ask(sure=True, now=self.ask.now, rng=self.rng), []
        return automatic

    def forbid(self, message: str, rule: str, *, code: Code = Code.REFUSED) -> None:
        """Refuses for a house rule, unless the floor is overruling it."""
        if not self.ask.is_floor:
            raise Refusal(message, rule, code=code)
        if not (self.ask.overrule and self.ask.reason):
            raise Blocked(message, rule, Remedy.OVERRULE, code=code)
        self.notes.append((Action.OVERRULED, {"what": message, "rule": rule, "why": self.ask.reason}))

    def warn(self, message: str, rule: str = "", *, code: Code = Code.REFUSED) -> None:
        """For what is allowed, but is more likely a slip."""
        if not self.ask.sure:
            raise Blocked(message, rule, Remedy.SURE, code=code)
        self.notes.append((Action.WARNED, {"what": message}))

    def double_check(self, message: str, rule: str = "") -> None:
        """A warning that only a page is given. A program's request has nobody to read it, and goes through."""
        if self.ask.can_confirm:
            self.warn(message, rule)

    def touch(self, *sources: str) -> None:
        """For what no watched row tells of, such as who may see a screen."""
        self.touched.update(sources)

    def log(
        self, action: Action, entries: Iterable[Entry] = (), /, *, at: datetime | None = None, **data: Any
    ) -> LogEntry:
        logged = sql.insert(
            LogEntry(
                venue=self.venue,
                event=self._event(),
                at=at or self.now,
                action=action,
                data=data,
                staff=self.ask.staff,
                device=self.ask.device,
                reason="" if self.first_logged else self.ask.reason,
                cause=self.first_logged,
            )
        )
        self.first_logged = self.first_logged or logged
        self.logged.add(action)
        concerns = LogEntry.entries.through
        sql.insert_all([concerns(logentry_id=logged.pk, entry_id=entry.pk) for entry in entries])
        return logged

    def _event(self) -> Event | None:
        return None


class EventChange(Change):
    """A change to an event whose row is locked. Services alter `event` in memory; `save_event` stores it."""

    def __init__(self, ask: Ask, event: Event) -> None:
        super().__init__(ask, event.venue)
        self.event = event
        self._stored = list(_event_values(event))
        self._written = watched.journal()
        self._settled = len(self._written)

    def unsettled(self) -> list[Write]:
        """What has been written since the change began, or since `settled`."""
        return self._written[self._settled :]

    def settled(self) -> None:
        self._settled = len(self._written)
        self.logged.clear()

    def entry(self, entry_id: int) -> Entry:
        entry = self.event.entries.select_related("player").filter(pk=entry_id).first()
        if entry is None:
            raise Refusal("That entry is not in this event.")
        return entry

    def unsaved(self) -> set[str]:
        """The names of the event's fields that have been altered."""
        if (values := list(_event_values(self.event))) == self._stored:
            return set()
        return {name for name, now, stored in zip(_EVENT_FIELDS, values, self._stored, strict=True) if now != stored}

    def save_event(self) -> None:
        sql.save([self.event], *self.unsaved())
        self._stored[:] = _event_values(self.event)

    def _event(self) -> Event:
        return self.event


C = TypeVar("C", bound=Change)


def locking(rows: QuerySet[M]) -> QuerySet[M]:
    """A plain FOR UPDATE would also block every insert that refers to a row."""
    return rows.select_for_update(no_key=True, of=("self",))


def lock(rows: QuerySet[M], pk: int) -> M:
    """Locks and reloads one row."""
    return locking(rows).get(pk=pk)


@contextmanager
def writing() -> Iterator[None]:
    with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


def commit(ask: Ask, begin: Callable[[], C], work: Callable[[C], str], *, refuses_first: bool = False) -> Outcome:
    """Runs `begin`, which takes the locks, and then `work`, which returns a message or raises a Refusal.

    A refusal rolls back all of `work` and nothing of `begin`. Work that `refuses_first`, before it writes, needs no
    savepoint for that.
    """
    try:
        return _commit(ask, begin, work, refuses_first=refuses_first)
    except IntegrityError:
        # A request with this key held another event's lock, and committed first. All of this one has been rolled back.
        if ask.key and (first := _REQUEST.first(ask.key)):
            return _again(ask, first)
        raise


def _commit(ask: Ask, begin: Callable[[], C], work: Callable[[C], str], *, refuses_first: bool) -> Outcome:
    with writing(), watched.noting() as written:
        change = begin()
        if ask.key and (first := _REQUEST.first(ask.key)):
            outcome = _again(ask, first)
        else:
            outcome = _attempt(change, work, nullcontext() if refuses_first else transaction.atomic())
            if ask.key:
                kept = Request(key=ask.key, asked=ask.asked, venue_id=change.venue.pk, at=change.now, **vars(outcome))
                sql.insert(kept)
        if change.venue.has_webhooks:  # they know of more than this package does, so the settings name them
            import_string(settings.WEBHOOKS_AFTER)(change, written)
        stale = _stale_after()(written)
        live.publish(stale.announced | change.touched, stale.unannounced, change.steps)
    _make_due(stale.unsettled | change.to_settle, change.now)
    return outcome


def _again(ask: Ask, first: Request) -> Outcome:
    if first.asked != ask.asked:
        return Outcome(False, "That key has been used for another request, so nothing was done.", code=Code.KEY_REUSED)
    return Outcome(first.ok, first.message, first.rule, first.logged, first.remedy, first.paper, first.code)


def _make_due(event_ids: set[int], now: datetime) -> None:
    """The scheduler then settles them. This comes after the commit, because no change may lock a second event.

    One that is due already is written too: whoever is settling it may have read before this change committed.
    """
    for event_id in event_ids:
        with suppress(DatabaseError), writing():
            Event.objects.filter(pk=event_id).update(next_due_at=Least(Coalesce("next_due_at", now), now))


@cache
def _stale_after() -> Callable[[list[Write]], live.Stale]:
    """It has to know of seats too, so the settings name it."""
    rule: Callable[[list[Write]], live.Stale] = import_string(settings.LIVE_STALE_AFTER)
    return rule


def change_venue(ask: Ask, venue_id: int, work: Callable[[Change], str], *, alone: bool = False) -> Outcome:
    """With `alone`, nothing else changes anywhere in the venue's organisation until it is done."""

    def begin() -> Change:
        organisation_lock.for_venue(venue_id, alone=alone)
        return Change(ask, lock(Venue.objects.all(), venue_id))

    return commit(ask, begin, work)


def _attempt(change: C, work: Callable[[C], str], savepoint: AbstractContextManager[object]) -> Outcome:
    written = watched.journal()
    kept, touched = len(written), set(change.touched)
    try:
        if change.ask.after and not any(before.ok for before in _REQUEST.all(change.ask.after)):
            raise Refusal("The tap before this one did not go through, so this one was not tried.")
        with savepoint:
            message = work(change)
            for action, data in change.notes:
                change.log(action, **data)
            return Outcome(True, message, change.rule, change.first_logged, paper=change.paper)
    except Refusal as refusal:
        remedy = getattr(refusal, "remedy", "")
        outcome = Outcome(False, refusal.message, refusal.rule, remedy=remedy, code=refusal.code)
    except IntegrityError:
        logger.exception("A constraint stopped a change")
        message = "Somebody else changed this at the same moment. Nothing was done: try again."
        outcome = Outcome(False, message, code=Code.TRY_AGAIN)
    del written[kept:]
    change.touched &= touched
    change.steps.clear()
    return outcome
