"""What has been reported to the floor, and stays until it is dealt with."""

from dataclasses import dataclass
from datetime import datetime

from tables.floor.selectors.terms import Terms, terms
from tables.live import rows
from tables.live.store import Reader
from tables.models import FloorCall
from tables.operations.selectors import outages as recorded
from tournaments.core import sources
from tournaments.core.names import shown_name
from tournaments.models import Entry, Event, Incident, Penalty
from tournaments.money.selectors import accounts


@dataclass(frozen=True)
class Call:
    pk: int
    loan_id: int
    table: int
    reason: str
    is_appeal: bool
    at: datetime


@dataclass(frozen=True)
class Report:
    pk: int
    event: Terms
    subject: str
    due_at: datetime


@dataclass(frozen=True)
class Outage:
    pk: int
    is_setback: bool
    seconds: int
    lost_seconds: int
    began_at: datetime
    ended_at: datetime


@dataclass(frozen=True)
class Serving:
    pk: int
    name: str
    ends_at: datetime | None
    hands_left: int | None


def calls(read: Reader, event_id: int) -> tuple[Call, ...]:
    read.watch(sources.notices(event_id))
    waiting = FloorCall.objects.filter(table__event=event_id, answered_at=None).select_related("table")
    return tuple(
        Call(call.pk, call.table_id, call.table.number, call.get_reason_display(), call.is_appeal, call.at)
        for call in waiting.only("reason", "at", "table__number").order_by("at")
    )


def reports_due(read: Reader, event_id: int) -> tuple[Report, ...]:
    read.watch(sources.everything(event_id), sources.notices(event_id))
    event, due = read(terms, event_id), Incident.objects.filter(event=event_id, completed_at=None).order_by("pk")
    return tuple(Report(pk, event, subject, at) for pk, subject, at in due.values_list("pk", "subject", "due_at"))


def outages(read: Reader, event_id: int) -> tuple[Outage, ...]:
    read.watch(sources.notices(event_id))
    return tuple(
        Outage(
            pk=one.pk,
            is_setback=one.is_setback,
            seconds=one.rough_seconds if one.is_setback else one.seconds,
            lost_seconds=one.lost_seconds,
            began_at=one.began_at,
            ended_at=one.ended_at,
        )
        for one in recorded.unanswered(rows.terms(read, event_id))
    )


def penalties(read: Reader, event_id: int) -> tuple[Serving, ...]:
    read.watch(sources.everything(event_id), sources.notices(event_id))
    serving = Penalty.objects.filter(Penalty.serving(read.now), entry__event=event_id).order_by("pk")
    if not serving.exists():
        return ()
    read.watch(sources.activity(event_id))
    found = serving.filter(entry__status=Entry.Status.ACTIVE).values_list(
        "pk", "entry__player__name", "entry__namesake", "ends_at", "hands_left"
    )
    if any(ends for _, _, _, ends, _ in found):
        read.watch(sources.play(event_id))  # so that the next hand anywhere clears one that has run out
    return tuple(Serving(pk, shown_name(name, namesake), ends, hands) for pk, name, namesake, ends, hands in found)


def slips_out(read: Reader, event_id: int) -> int:
    """By how much the fills and credits differ, once the event is over."""
    event = rows.terms(read, event_id)
    if not (event.status in Event.OVER_FOR_GOOD and event.rulebook.money.chip_slips):
        return 0
    read.watch(sources.activity(event_id))
    return accounts.slip_totals(event)["out"]
