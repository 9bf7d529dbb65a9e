"""Which event "whatever is running" means.

Nothing is stored, so every television and every web process agrees. Events are ranked by their claim on the screen, and
among those in play the first to have started keeps it.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum, auto

from django.db.models import Q

from tables.displays.selectors import days
from tables.live.store import Reader
from tables.televisions.selectors.televisions import Paired
from tournaments.core import sources
from tournaments.events.selectors import events
from tournaments.models import Action, Event, LogEntry, Venue

WINNER_KEEPS = timedelta(minutes=10)  # the screen, even from another event that is being played
WINNER_LINGERS = timedelta(hours=2)  # if nothing else wants it
DUE_BEFORE, DUE_AFTER, LATE_AFTER = timedelta(hours=2), timedelta(hours=1), timedelta(hours=3)  # its time to start
TODAY = events.LINGERS
IDLE_AFTER = timedelta(hours=3)  # with nobody recording anything
LONGEST_SITTING = timedelta(hours=18)  # since its clock was last started or resumed
CHOICE_LASTS = timedelta(days=3)  # since the event was chosen, was due, or had its clock started or resumed


class Claim(IntEnum):
    """The strongest first."""

    PLAYING = auto()  # or only just won
    DRAWN = auto()
    DUE = auto()
    LATE = auto()
    IDLE = auto()  # its clock may be all that the house uses, or it may have been left running
    WON = auto()
    LATER_TODAY = auto()
    NEVER_STARTED = auto()


@dataclass(frozen=True)
class Night:
    pk: int
    name: str
    status: Event.Status
    starts_at: datetime
    started_at: datetime | None
    ended_at: datetime | None
    tournament_id: int | None

    @classmethod
    def of(cls, event: Event) -> "Night":
        times = (event.starts_at, event.started_at, event.ended_at)
        return cls(event.pk, event.name, Event.Status(event.status), *times, event.tournament_id)


def nights(read: Reader, venue_id: int) -> tuple[Night, ...]:
    """All that could have a claim, now or later."""
    read.watch(sources.venue(venue_id))
    return tuple(map(Night.of, events.current(Venue(pk=venue_id), read.now)))


def night(read: Reader, venue_id: int, event_id: int) -> Night | None:
    read.watch(sources.terms(event_id))
    event = events.tournaments(Venue(pk=venue_id)).filter(pk=event_id).first()
    return Night.of(event) if event else None


def named(read: Reader, television: Paired, event_id: int) -> Night | None:
    """An event that staff chose, until it is cancelled or left behind, or its winner has had their time."""
    found = read(night, television.venue_id, event_id)
    if found is None or found.status == Event.Status.CANCELLED:
        return None
    if found.status == Event.Status.BAGGED:
        return _carrying_on(read, television.venue_id, found)
    if _is_left_behind(read, found, television.chosen_at or found.starts_at):
        return None
    return found if found.ended_at is None or _is_before(read, found.ended_at + WINNER_LINGERS) else None


def _carrying_on(read: Reader, venue_id: int, bagged: Night) -> Night | None:
    """Whichever day of its tournament has the best claim. Between days, none has one."""
    plan = read(days.plan, bagged.pk)
    its_days = {one.pk for one in plan.days} if plan else set()
    return next((one for _, one in _ranked(read, venue_id) if one.pk in its_days), None)


def _is_left_behind(read: Reader, one: Night, chosen_at: datetime) -> bool:
    """Nobody finished it, or the choice had run out before it was reopened to correct something."""
    if (reopened_at := _reopened_at(read, one.pk, WINNER_LINGERS)) and reopened_at > chosen_at:
        return True
    since = max(chosen_at, read(_resumed_at, one.pk) or one.started_at or one.starts_at)
    return not _is_before(read, since + CHOICE_LASTS)


def whatever_is_running(read: Reader, venue_id: int) -> Night | None:
    return next((one for _, one in _ranked(read, venue_id)), None)


def all_running(read: Reader, venue_id: int) -> list[Night]:
    """In the order in which they started, so that each keeps its place on the screen."""
    running = [one for claim, one in _ranked(read, venue_id) if claim in (Claim.PLAYING, Claim.IDLE)]
    return sorted(running, key=lambda one: _order(read, one))


def _ranked(read: Reader, venue_id: int) -> list[tuple[Claim, Night]]:
    claims = [(claim, one) for one in read(nights, venue_id) if (claim := _claim(read, one))]
    return sorted(claims, key=lambda pair: (pair[0], _latest_won(*pair), _order(read, pair[1])))


def _latest_won(claim: Claim, one: Night) -> float:
    return -one.ended_at.timestamp() if claim == Claim.WON and one.ended_at else 0


def _order(read: Reader, one: Night) -> tuple[datetime, int]:
    """One that had given up the screen before it was reopened goes behind whichever event took that."""
    return (_reopened_at(read, one.pk, WINNER_KEEPS) or one.started_at) if one.started_at else one.starts_at, one.pk


def _claim(read: Reader, one: Night) -> Claim | None:
    if one.status == Event.Status.BAGGED and (plan := read(days.plan, one.pk)) and plan.has_moved_on:
        return None
    if one.started_at is None:
        return None if one.status in Event.OVER else _before_the_start(read, one)
    if one.ended_at is None:
        return _in_play(read, one.pk, one.started_at)
    if not _is_before(read, one.ended_at + WINNER_LINGERS):
        return None
    if one.ended_at > (read(_resumed_at, one.pk) or one.started_at) + LONGEST_SITTING:
        return None  # an old night has been tidied up or corrected
    return Claim.PLAYING if _is_before(read, one.ended_at + WINNER_KEEPS) else Claim.WON


def _before_the_start(read: Reader, one: Night) -> Claim | None:
    plan = read(days.plan, one.pk) if one.tournament_id else None
    is_drawn = one.status == Event.Status.DRAWN or bool(plan and plan.today.is_drawn)
    if _is_before(read, one.starts_at - DUE_BEFORE):
        is_today = not _is_before(read, one.starts_at - TODAY)
        return Claim.LATER_TODAY if is_today or (is_drawn and _is_touched(read, one.pk, IDLE_AFTER)) else None
    if _is_before(read, one.starts_at + DUE_AFTER):
        return Claim.DRAWN if is_drawn else Claim.DUE
    if _is_before(read, one.starts_at + LATE_AFTER):
        return Claim.LATE
    return Claim.NEVER_STARTED if _is_before(read, one.starts_at + TODAY) else None


def _in_play(read: Reader, event_id: int, started_at: datetime) -> Claim | None:
    """For its first hours, no tap makes a television read anything."""
    if _is_before(read, started_at + IDLE_AFTER):
        return Claim.PLAYING
    if not _is_before(read, (read(_resumed_at, event_id) or started_at) + LONGEST_SITTING):
        return None
    if _is_touched(read, event_id, IDLE_AFTER):
        return Claim.PLAYING
    return Claim.IDLE if _is_touched(read, event_id, TODAY) else None


def _is_before(read: Reader, moment: datetime) -> bool:
    read.changes_at(moment)
    return read.now <= moment


def _is_touched(read: Reader, event_id: int, within: timedelta) -> bool:
    touched_at = read(_touched_at, event_id)
    return touched_at is not None and _is_before(read, touched_at + within)


def _touched_at(read: Reader, event_id: int) -> datetime | None:
    """By a person. A clock that was left running goes on logging its levels."""
    read.watch(sources.activity(event_id))
    return _last_logged(event_id, ~Q(staff=None, device=""))


def _resumed_at(read: Reader, event_id: int) -> datetime | None:
    """Which tells the second day of an event from a night that nobody finished."""
    read.watch(sources.clock(event_id))
    return _last_logged(event_id, Q(action=Action.CLOCK_RESUMED, undone=False))


def _reopened_at(read: Reader, event_id: int, over_for: timedelta) -> datetime | None:
    """When it was last reopened after being over for this long."""
    late = (reopened for finished, reopened in read(_reopenings, event_id) if reopened > finished + over_for)
    return max(late, default=None)


def _reopenings(read: Reader, event_id: int) -> tuple[tuple[datetime, datetime], ...]:
    """When it finished, and when that was undone, by itself or with the bust that brought it."""
    read.watch(sources.terms(event_id))
    log = LogEntry.objects.filter(event=event_id)
    return tuple(
        (finish.at, undoing.at)
        for finish in log.filter(action=Action.FINISHED, undone=True)
        for undoing in log.filter(action=Action.UNDONE, pk__gt=finish.pk)
        if undoing.data["undid"] in (finish.pk, finish.cause_id)
    )


def _last_logged(event_id: int, which: Q) -> datetime | None:
    return LogEntry.objects.filter(which, event=event_id).order_by("-pk").values_list("at", flat=True).first()
