"""A later day as the floor sees it, until its clock is started."""

from dataclasses import dataclass, replace
from datetime import datetime
from math import ceil
from typing import NamedTuple

from django.db.models import Count

from rules_engine.days.bags import Fate
from tables.days.selectors.draw import lost_seats, spot_of, why_lost
from tables.history.phrases import listed
from tables.live import rows
from tables.live.store import Reader
from tables.seating.selectors import room
from tournaments.core import sources
from tournaments.days.selectors import carried, days
from tournaments.events.selectors.timeline import describe, stage_name
from tournaments.models import Bag, Ban, Event


class Earlier(NamedTuple):
    label: str
    code: str
    starts_at: datetime
    is_running: bool
    bags: int | None  # None until it has ended


class Lost(NamedTuple):
    why: str
    players: int


@dataclass(frozen=True)
class Drawn:
    players: int
    tables: int
    chips: int
    surrendered: int
    lost: Lost | None


@dataclass(frozen=True)
class Awaiting:
    label: str
    takes_entries: bool
    earlier: tuple[Earlier, ...]
    resumes: str = ""  # where the clock will, once every earlier day has ended
    drawn: Drawn | None = None
    barred: str = ""  # the names of any who have a bag


def awaiting(read: Reader, event_id: int) -> Awaiting:
    """A projection, since a ban ends by time alone."""
    standing = [(name, ends_at) for name, ends_at in read(_bans, event_id) if ends_at is None or ends_at > read.now]
    read.changes_at(*(ends_at for _, ends_at in standing))
    return replace(read(_awaiting, event_id), barred=listed(sorted({name for name, _ in standing})))


def _awaiting(read: Reader, event_id: int) -> Awaiting:
    event = rows.staged(read, event_id)
    read.watch(sources.tournament(event.tournament_id or 0), sources.room(event_id), sources.loans(event.venue_id))
    day, feeding = days.standing(event).get(pk=event_id).day, days.feeding(event)
    counts = dict(Bag.objects.filter(event__in=feeding, voided=False).values_list("event").annotate(Count("pk")))
    earlier = tuple(_earlier(one, counts.get(one.pk, 0)) for one in feeding)
    if not earlier or any(one.bags is None for one in earlier):
        return Awaiting(day.label, day.takes_entries, earlier)
    drawn = _drawn(event, read.now) if day.drawn_at else None
    return Awaiting(day.label, day.takes_entries, earlier, _resumes(event), drawn)


def _bans(read: Reader, event_id: int) -> frozenset[tuple[str, datetime | None]]:
    """The name of each barred player who has a bag, and when that ends."""
    event = rows.terms(read, event_id)
    read.watch(sources.tournament(event.tournament_id or 0), sources.doors(event.venue.organisation_id))
    bags = carried.bags(event)
    found = list(Ban.objects.filter(player__in=bags.values("entry__player")).values_list("player", "ends_at"))
    names = {bag.entry.player_id: bag.entry.name for bag in bags.filter(entry__player__in=dict(found))}
    return frozenset((names[player], ends_at) for player, ends_at in found if player in names)


def _earlier(event: Event, bags: int) -> Earlier:
    has_ended = event.status == Event.Status.BAGGED
    return Earlier(event.day.label, event.code, event.starts_at, event.is_running, bags if has_ended else None)


def _resumes(event: Event) -> str:
    clock = carried.resume_point(event)
    minutes, seconds = divmod(ceil(clock.remaining.total_seconds()), 60)
    stage = event.structure.stage(clock.stage, event.rulebook.timing.past_last_level)
    return f"{stage_name(event, clock.stage).lower()} ({describe(stage)}), with {minutes}:{seconds:02} left"


def _drawn(event: Event, now: datetime) -> Drawn:
    bags = list(carried.bags(event).select_related(None))
    spots, lost = [spot for bag in bags if (spot := spot_of(bag))], lost_seats(room.view(event, now), bags)
    return Drawn(
        players=len(spots),
        tables=len({spot.table for spot in spots}),
        chips=sum(bag.chips for bag in bags if bag.fate != Fate.SURRENDERED),
        surrendered=sum(bag.fate == Fate.SURRENDERED for bag in bags),
        lost=Lost(why_lost(event, lost), len(lost)) if lost else None,
    )


def day_to_start(read: Reader, event_id: int) -> str:
    """The label of a day that has been opened, if its clock has yet to run."""
    event = rows.terms(read, event_id)
    if not carried.is_opened(event):
        return ""
    read.watch(sources.activity(event_id))
    return event.day.label if carried.awaits_start(rows.clocked(read, event_id)) else ""
