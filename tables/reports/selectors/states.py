"""What the floor's and a phone's live screens know of reports. Only an event that takes them reads these."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from tables.live import rows
from tables.live.store import Reader
from tables.models import PlayerReport
from tables.reports.selectors import claims, reports
from tables.reports.selectors.reports import Kind, Status
from tournaments.core import sources
from tournaments.models import Action, LogEntry

_NEWEST_READ = 10


class Waiting(NamedTuple):
    pk: int
    entry_id: int
    player_id: int
    name: str
    kind: Kind
    by: str
    at: datetime
    had: int  # purchases of this kind that stand


class Claimed(NamedTuple):
    pk: int
    name: str
    at: datetime


class Made(NamedTuple):
    pk: int
    kind: Kind
    status: Status
    answered_at: datetime | None


class Sale(NamedTuple):
    what: str
    undone: bool


@dataclass(frozen=True)
class Own:
    reports: tuple[Made, ...]  # the player's, newest first
    sales: tuple[Sale, ...]  # to this entry


def waiting(read: Reader, event_id: int) -> tuple[Waiting, ...]:
    read.watch(sources.everything(event_id), sources.notices(event_id), sources.field(event_id))
    return tuple(map(_waiting, reports.waiting(event_id)))


def claimed(read: Reader, event_id: int) -> tuple[Claimed, ...]:
    read.watch(sources.everything(event_id), sources.notices(event_id))
    if not (players := list(claims.waiting(event_id).values_list("entry__player", flat=True))):
        return ()
    read.watch(*map(sources.phone_access, players))
    return tuple(Claimed(one.pk, one.entry.name, one.at) for one in claims.to_answer(event_id))


def own(read: Reader, event_id: int, player_id: int, entry_id: int) -> Own:
    read.watch(sources.everything(event_id), sources.player(event_id, player_id))
    theirs = PlayerReport.objects.filter(entry__event=event_id, entry__player=player_id).order_by("-pk")
    made = theirs.values_list(*Made._fields)[:_NEWEST_READ]
    sold = LogEntry.objects.filter(entries=entry_id, action=Action.BOUGHT).order_by("pk").values_list("data", "undone")
    return Own(
        tuple(Made(pk, Kind(kind), Status(status), answered_at) for pk, kind, status, answered_at in made),
        tuple(Sale(data["what"], undone) for data, undone in sold),
    )


def counts_knockouts(read: Reader, event_id: int) -> bool:
    event = rows.terms(read, event_id)
    if event.league_id:
        read.watch(sources.league(event.league_id))
    return reports.counts_knockouts(event)


def _waiting(one: PlayerReport) -> Waiting:
    has_bought = one.kind in PlayerReport.PURCHASES and one.sales_before
    had = reports.sales(one.entry_id, one.kind).filter(undone=False).count() if has_bought else 0
    entry, by = one.entry, one.by.name if one.by else ""
    return Waiting(one.pk, entry.pk, entry.player_id, entry.name, Kind(one.kind), by, one.at, had)
