"""The top of a finished event's results."""

from dataclasses import dataclass
from typing import NamedTuple

from tables.live import rows, states
from tables.live.store import Reader
from tournaments.core import sources
from tournaments.models import Action
from tournaments.results.selectors import finishers

ALWAYS_SHOWN = 3  # places, even if they win nothing


class Finisher(NamedTuple):
    name: str
    disqualified: bool


@dataclass(frozen=True)
class Placed:
    """A `finishers.Result` without its row."""

    entry: Finisher
    place: int
    tied: bool
    prize: int
    cash: int
    seat: int
    bounties: int
    gift: str
    is_hidden: bool = False  # staff see every prize
    flight: str = ""


@dataclass(frozen=True)
class Finish:
    results: tuple[Placed, ...]
    logged: int | None  # the log entry whose undo reopens the event


def finish(read: Reader, event_id: int) -> Finish:
    read.watch(sources.activity(event_id))
    event = rows.terms(read, event_id)
    results = finishers.results(event, read(states.summary, event_id))
    logged = event.log.filter(action=Action.FINISHED).order_by("pk").values_list("pk", flat=True).last()
    return Finish(tuple(_placed(one) for one in results if one.prize or one.place <= ALWAYS_SHOWN), logged)


def _placed(one: finishers.Result) -> Placed:
    who = Finisher(one.entry.name, one.entry.disqualified)
    return Placed(who, one.place, one.tied, one.prize, one.cash, one.seat, one.bounties, one.gift)
