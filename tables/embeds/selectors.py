"""What an embed's address names, and the few states that no other screen has."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from tables.displays.selectors import days, publicity
from tables.live.store import Reader
from tables.televisions.selectors.following import LONGEST_SITTING
from tournaments.core import access, sources
from tournaments.entries.selectors import field
from tournaments.events.selectors import events, series
from tournaments.models import Entry, Event, Venue

RECENT = 10  # nights, among which the last to finish is looked for


class Entrant(NamedTuple):
    name: str
    is_disqualified: bool


def venue_named(code: str) -> int:
    return access.public_venue(code).pk


def event_named(read: Reader, code: str) -> int:
    """Or the later day that has taken its entries, so that one address lasts a whole tournament."""
    event_id = access.public_event(code).pk
    plan = read(days.plan, event_id)
    return [one.pk for one in plan.days if one.is_opened][-1] if plan and plan.has_moved_on else event_id


def last_finished(read: Reader, venue_id: int) -> int | None:
    """Of those to which the venue's public pages lead: its history if that is shared, or else its list of events.

    An old night that was finished or corrected long after it was played does not come back.
    It names a time, so it is called by a projection, and not read as a state.
    """
    read.watch(sources.venue(venue_id))
    venue = Venue.objects.get(pk=venue_id)
    has_places = Exists(Entry.objects.filter(event=OuterRef("pk"), place__isnull=False))
    finished = events.tournaments(venue).filter(has_places, status=Event.Status.FINISHED)
    recent = finished.exclude(started_at=None).order_by("-started_at", "-pk")[:RECENT]
    ends = [
        (min(ended, started + LONGEST_SITTING), pk, ended + events.LINGERS)
        for pk, started, ended in recent.values_list("pk", "started_at", "ended_at")
        if started and ended
    ]
    if not ends:
        return None
    _, event_id, listed_until = max(ends)
    if venue.has_public_history:
        return event_id
    read.changes_at(listed_until)
    return event_id if read.now < listed_until else None


def entrants(read: Reader, event_id: int) -> Mapping[int, Entrant]:
    """By entry, in the order of entering."""
    read.watch(sources.everything(event_id), sources.field(event_id))
    naming = read(publicity.naming, event_id)
    found = field.entries(event_id).order_by("number").values_list("pk", "player__name", "namesake", "disqualified")
    return {pk: Entrant(naming.of(name, namesake), bool(is_out)) for pk, name, namesake, is_out in found}


def nights_off(read: Reader, venue_id: int) -> tuple[tuple[str, datetime], ...]:
    read.watch(sources.venue(venue_id))
    return tuple(series.skipped_soon(Venue.objects.get(pk=venue_id), read.now))
