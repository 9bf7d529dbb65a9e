"""The log in words, and which of its entries can be undone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import F, QuerySet

from tables.history import blockers
from tables.history.actions import DECLARED
from tables.history.declaration import Alters, Declared, Facts, Undo
from tables.history.phrases import MOST_NAMED
from tournaments.days.selectors import carried
from tournaments.models import Action, Entry, Event, LogEntry

_BY_ACTION: Mapping[str, Declared] = {one.action: one for one in DECLARED}
UNDOS: Mapping[str, Undo] = {one.action: one.undo for one in DECLARED if one.undo}
DESK_CHANGES = frozenset(one.action for one in DECLARED if one.undo and one.undo.by_desk)
OF_EARLIER_DAYS = frozenset(one.action for one in DECLARED if one.undo and one.undo.on_a_later_day)
ROUTINE = frozenset(one.action for one in DECLARED if one.routine)
CLOCK_CHANGES = frozenset(one.action for one in DECLARED if one.alters is Alters.CLOCK)
_STANDING_CHANGES = frozenset(one.action for one in DECLARED if one.alters is Alters.STANDING)
_BUILT_ON_BY = {
    Alters.STANDING: blockers.for_its_players(*_STANDING_CHANGES),
    Alters.CLOCK: blockers.anywhere(*CLOCK_CHANGES),
}


@dataclass(frozen=True)
class Logged:
    """A log entry as it was read, with no way back to the database."""

    pk: int
    at: datetime
    action: Action
    reason: str
    undone: bool
    data: Mapping[str, Any] = field(hash=False)


@dataclass(frozen=True)
class Line:
    logged: Logged
    words: str
    by: str
    undoable: bool
    desk_may_undo: bool
    is_an_effect: bool  # of an earlier line, whose undo takes it back too


def newest_first(event: Event) -> QuerySet[LogEntry]:
    return event.log.select_related("staff", "venue").order_by("-pk")


def with_earlier_days(event: Event) -> QuerySet[LogEntry]:
    return carried.log_so_far(event).select_related("staff", "venue").order_by("-pk")


def lines(entries: Iterable[LogEntry], on: Event | None = None) -> list[Line]:
    """Takes at most two queries, beyond the one for `entries` with their staff and venue.

    Shown `on` one of a tournament's days, a line offers its undo only if that is the day for it.
    """
    rows = list(entries)
    has_moved_on = on is not None and carried.went_on_to(on) is not None
    undid = {row.pk: row.data["undid"] for row in rows if row.action == Action.UNDONE}
    originals = LogEntry.objects.select_related("venue").in_bulk(undid.values())
    names = _names([*rows, *originals.values()])

    def say(row: LogEntry) -> str:
        original = say(originals[undid[row.pk]]) if row.pk in undid else ""
        return _BY_ACTION[row.action].say(Facts(row.data, names[row.pk], row.venue, original))

    def is_its_day(row: LogEntry) -> bool:
        return not has_moved_on and (on is None or row.event_id == on.pk or row.action in OF_EARLIER_DAYS)

    return [_line(row, say(row), may_undo=undoable(row) and is_its_day(row)) for row in rows]


def words(logged: LogEntry) -> str:
    return lines([logged])[0].words


def words_for_all(steps: list[LogEntry]) -> str:
    return "; ".join(line.words for line in lines(steps[:MOST_NAMED])) + "; and more" * (len(steps) > MOST_NAMED)


def undoable(logged: LogEntry) -> bool:
    undo = UNDOS.get(logged.action)
    return undo is not None and not logged.undone and undo.offered(logged)


def dependent(step: LogEntry, on: Event) -> LogEntry | None:
    """The latest entry that blocks the undo of `step`, which may be from a day before the one that it is undone on."""
    alters = _BY_ACTION[step.action].alters
    depends = _BUILT_ON_BY[alters](step) if alters else blockers.NOTHING
    for blocker in UNDOS[step.action].blocked_by:
        depends |= blocker(step)
    return carried.log_so_far(on).filter(pk__gt=step.pk, undone=False).filter(depends).order_by("pk").last()


def _names(rows: list[LogEntry]) -> defaultdict[int, dict[int, str]]:
    """The names of each row's entries, by the row's id and then the entry's."""
    naming = [row.pk for row in rows if _BY_ACTION[row.action].names_players]
    concerned = Entry.objects.filter(log__in=naming).annotate(row=F("log")).order_by("pk")
    names: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for entry in concerned.select_related("player").only("namesake", "player__name"):
        names[entry.row][entry.pk] = entry.name
    return names


def _line(row: LogEntry, words: str, *, may_undo: bool) -> Line:
    logged = Logged(row.pk, row.at, Action(row.action), row.reason, row.undone, row.data)
    by = ", ".join(filter(None, (row.staff.name if row.staff else "", row.device))) or "automatic"
    return Line(logged, words, by, may_undo, row.action in DESK_CHANGES, row.cause_id is not None)
