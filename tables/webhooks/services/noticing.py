"""Finds in a change's journal what receivers have to be told, and queues it before the change commits.

The journal says only where to look. What is told is the difference from `Noticed`, so no service has to announce
itself, and an undo is told as anything else is.
"""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db import OperationalError, transaction
from django.db.models import Q

from tables.models import Noticed, Webhook
from tables.webhooks import news, states
from tables.webhooks.kinds import Kind
from tables.webhooks.news import Changed, News
from tables.webhooks.services import queueing
from tables.webhooks.states import EntryState, EventState, Standing, entry_name, event_name
from tournaments.core.change import Change, locking
from tournaments.models import Action, Entry, Event, LogEntry, Player, sql
from tournaments.models.watched import Write

RECENT = timedelta(days=7)
_OF_ENTRY = ("status", "paid", "event", "event_id")
_OF_PLACES = ("entered_at", "bust_order", "place", "prize", "bounties")
_OF_EVENT = ("status", "deal", "hand_for_hand", "structure_data", "announced_stage")
_OF_CLOCK = ("clock_stage", "clock_remaining", "clock_since")
_ENTRIES = sql.Select(Entry, "entry.id IN ({})")
_EVENTS = sql.Select(Event, "event.id IN ({})", "venue")
logger = logging.getLogger(__name__)


class _Concerned:
    """It makes no query for what a hand writes, so a bet pays for nothing."""

    def __init__(self, written: Sequence[Write]) -> None:
        self.entries: dict[int, bool] = {}  # whether each is new
        self.events: set[int] = set()
        self.players: dict[int, tuple[Kind, dict[str, int]]] = {}
        for write in written:
            self._add(write)

    def _add(self, write: Write) -> None:
        match row := write.row:
            case Entry() if write.includes(*_OF_ENTRY):
                self.entries[row.pk] = self.entries.get(row.pk) or write.is_new
                self.events.add(row.event_id)
            case Entry() if write.includes(*_OF_PLACES):
                self.events.add(row.event_id)
            case Event() if write.includes(*_OF_EVENT, *_OF_CLOCK):
                self.events.add(row.pk)
            case LogEntry(action=Action.DAY_OPENED, event_id=int(day)) if write.includes("undone"):
                self._add_tournament(day)
            case Player() if not write.is_new and write.includes("name"):
                self.players.setdefault(row.pk, (Kind.PLAYER_RENAMED, {}))
            case LogEntry(action=Action.PLAYER_CHANGED, data={"player": pk, "merged": merged}) if write.is_new:
                self.players[pk] = Kind.PLAYER_MERGED, {"merged": merged}
            case LogEntry(action=Action.PLAYER_CHANGED, data={"player": pk, "erased": True}) if write.is_new:
                self.players[pk] = Kind.PLAYER_ERASED, {}

    def _add_tournament(self, event_id: int) -> None:
        """Entries move between its days without the journal."""
        days = Event.objects.filter(tournament__events=event_id)
        self.events.update(days.values_list("pk", flat=True))
        for pk in Entry.objects.filter(event__in=days).values_list("pk", flat=True):
            self.entries.setdefault(pk, False)


def after(change: Change, written: Sequence[Write]) -> None:
    """A fault here loses the change's messages, and not the change: the game must go on."""
    concerned = _Concerned(written)
    if not (concerned.events or concerned.players):
        return
    try:
        with transaction.atomic():
            _queue(change, concerned)
    except OperationalError:
        raise  # the database is away or full, and the tap is tried again
    except Exception:
        logger.exception("Could not work out what to tell the webhooks of venue %s", change.venue.pk)


def _queue(change: Change, concerned: _Concerned) -> None:
    if concerned.players:
        theirs = Webhook.objects.filter(venue__organisation=change.venue.organisation_id)
    else:
        theirs = Webhook.objects.filter(venue__in=Event.objects.filter(pk__in=concerned.events).values("venue"))
    # Held until the commit, so the ids of a receiver's messages are in the order of their commits, across events.
    if not (receivers := list(locking(theirs).order_by("pk"))):
        return
    venues, found = {receiver.venue_id for receiver in receivers}, defaultdict(list)
    for venue_id, one in (*_of_events(concerned, venues, change.now), *_of_players(concerned)):
        found[venue_id].append(one)
    for receiver in receivers:
        queueing.queue(receiver, found[receiver.venue_id], change.now)


def begin(change: Change) -> None:
    """For a venue's first receiver: what has happened so far is no news."""
    events = Event.objects.filter(venue=change.venue)
    current = events.filter(~Q(status__in=Event.OVER_FOR_GOOD) | Q(ended_at__gt=change.now - RECENT))
    known: dict[str, Any] = {event_name(pk): EventState(status) for pk, status in events.values_list("pk", "status")}
    known |= {event_name(event.pk): Standing(event, change.now).state for event in current}
    entries = Entry.objects.filter(event__in=current).values_list("pk", "event", "status", "paid")
    known |= {entry_name(pk): EntryState(event, status, paid) for pk, event, status, paid in entries}
    _remember([Noticed(name=name, venue=change.venue, state=state) for name, state in known.items()])


def _of_events(concerned: _Concerned, venues: Collection[int], now: datetime) -> Iterator[tuple[int, News]]:
    entries = _ENTRIES.among(concerned.entries)
    events = _EVENTS.among(concerned.events | {entry.event_id for entry in entries})
    names = [*(entry_name(entry.pk) for entry in entries), *(event_name(event.pk) for event in events)]
    known = {name: row.state for name, row in Noticed.objects.in_bulk(names).items()}
    learnt = []
    for event in sorted((event for event in events if event.venue_id in venues), key=lambda event: event.pk):
        standing, stored = Standing(event, now), known.get(event_name(event.pk))
        before = EventState.stored(*stored) if stored else EventState(Event.Status.SIGN_UP)
        changed, altered = [], dict[str, Any]()
        for entry in (entry for entry in entries if entry.event_id == event.pk):
            was = EntryState(*state) if (state := known.get(entry_name(entry.pk))) else None
            if was != states.of_entry(entry):
                changed.append(Changed(entry, was, concerned.entries[entry.pk]))
                altered[entry_name(entry.pk)] = states.of_entry(entry)
        if before != standing.state:
            altered[event_name(event.pk)] = standing.state
        learnt += [Noticed(name=name, venue_id=event.venue_id, state=state) for name, state in altered.items()]
        yield from ((event.venue_id, one) for one in news.of_event(standing, before, changed, now))
    _remember(learnt)


def _of_players(concerned: _Concerned) -> Iterator[tuple[int, News]]:
    """To each venue at which they have an entry, since any message may have named them."""
    for pk, (kind, more) in concerned.players.items():
        for venue_id in set(Entry.objects.filter(player=pk).values_list("event__venue", flat=True)):
            yield venue_id, News(kind, news.EVERYBODY, {"player": pk, **more})


def _remember(rows: list[Noticed]) -> None:
    Noticed.objects.bulk_create(
        rows, batch_size=300, update_conflicts=True, update_fields=["state"], unique_fields=["name"]
    )
