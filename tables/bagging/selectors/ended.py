"""A day that has ended, as the floor sees it."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from tables.live import rows
from tables.live.store import Reader
from tournaments.core import sources
from tournaments.days.selectors import days
from tournaments.models import Action


class Later(NamedTuple):
    label: str
    code: str
    starts_at: datetime


@dataclass(frozen=True)
class Ended:
    label: str
    bags: int
    chips: int
    difference: int  # from the ledger, as it was when the day ended, with any corrections since
    later: Later | None
    logged: int | None  # the log entry whose undo reopens the day, while it can


def ended_day(read: Reader, event_id: int) -> Ended | None:
    event = rows.terms(read, event_id)
    if event.tournament_id is None:
        return None
    read.watch(sources.activity(event_id), sources.tournament(event.tournament_id))
    logged = event.log.filter(action=Action.DAY_ENDED, undone=False).order_by("pk").last()
    stacks, later = list(days.bags(event).values_list("chips", flat=True)), days.next_day(event)
    return Ended(
        label=event.day.label,
        bags=len(stacks),
        chips=sum(stacks),
        difference=logged.data["difference"] + sum(stacks) - logged.data["chips"] if logged else 0,
        later=Later(later.day.label, later.code, later.starts_at) if later else None,
        logged=logged.pk if logged and not (later and later.day.drawn_at) else None,
    )
