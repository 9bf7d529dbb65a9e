"""As much of an event or an entry as a receiver hears of. These are stored, as `Noticed`."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, Q

from rules_engine.prizes import places
from tournaments.entries.selectors import field
from tournaments.models import Entry, Event
from tournaments.publicity.selectors import in_deal
from tournaments.tokens import fingerprint

Data = dict[str, Any]


class EntryState(NamedTuple):
    event: int
    status: str
    paid: bool


class ClockState(NamedTuple):
    stage: int
    running: bool
    mark: str  # of its end or its time left, and its amounts


class EventState(NamedTuple):
    """One that had long been over when its venue got a receiver has only its status."""

    status: str
    clock: ClockState | None = None
    places: tuple[tuple[int, int], ...] = ()  # of the entries that are out, until the finish
    results: str = ""  # their fingerprint

    @classmethod
    def stored(cls, status: str, clock: list[Any] | None, placed: list[list[int]], results: str) -> "EventState":
        return cls(status, ClockState(*clock) if clock else None, tuple((pk, place) for pk, place in placed), results)


class Standing:
    """An event as it is now."""

    def __init__(self, event: Event, now: datetime) -> None:
        self.event = event
        self.counts: dict[str, int] = event.entries.aggregate(
            entries=Count("entered_at"), players_left=Count("entered_at", filter=Q(status=Entry.Status.ACTIVE))
        )
        self.results: list[Data] = []
        self.places: dict[int, int] = {}
        if event.is_cash:
            self.counts["entries"] = self.counts["players_left"]
            self.state = EventState(event.status)
        elif event.status == Event.Status.FINISHED:
            self.results = _results(event)
            self.places = {result["entry"]: result["place"] for result in self.results}
            self.state = EventState(event.status, _clock(event, now), results=fingerprint(self.results))
        else:
            if event.status != Event.Status.CANCELLED:
                self.places = places.places(self.counts["entries"], field.bust_order(event))
            self.state = EventState(event.status, _clock(event, now), tuple(self.places.items()))


def of_entry(entry: Entry) -> EntryState:
    return EntryState(entry.event_id, entry.status, entry.paid)


def entry_name(entry_id: int) -> str:
    return f"entry:{entry_id}"


def event_name(event_id: int) -> str:
    return f"event:{event_id}"


def _clock(event: Event, now: datetime) -> ClockState | None:
    if event.started_at is None:
        return None
    clock, past_last = event.clock.at(now), event.rulebook.timing.past_last_level
    ends_at = clock.starts_at(clock.stage + 1)
    amounts = clock.structure.stage(clock.stage, past_last), clock.structure.level_from(clock.stage, past_last)
    time = ends_at.timestamp() if ends_at else clock.remaining
    return ClockState(clock.stage, clock.running, fingerprint(time, amounts, bool(event.hand_for_hand)))


def _results(event: Event) -> list[Data]:
    placed = event.entries.exclude(place=None).order_by("place", "pk").values_list("pk", "place", "prize", "bounties")
    shares = in_deal(event)
    return [
        {"entry": pk, "place": place, "prize": prize or 0, "bounties": bounties or 0, "in_deal": pk in shares}
        for pk, place, prize, bounties in placed
    ]
