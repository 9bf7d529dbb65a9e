"""What the staff's live screens need of an event's row."""

from dataclasses import dataclass
from datetime import datetime

from rules_engine.rules.rulebook import Rulebook
from tables.floor.selectors import seating
from tables.live import rows
from tables.live.states import House
from tables.live.store import Reader
from tournaments.core import sources
from tournaments.core.selectors import log_times
from tournaments.days.selectors import carried, days, ends, takings
from tournaments.events.selectors import timeline
from tournaments.models import Action, Event


@dataclass(frozen=True)
class Terms:
    pk: int
    code: str
    name: str
    house: House
    rules: Rulebook
    status: Event.Status
    is_cash: bool
    is_running: bool
    is_over: bool
    is_concluded: bool
    has_seats: bool
    has_started: bool
    starts_at: datetime
    opens_later: datetime | None
    entry_open: bool
    waitlist_open: bool
    lapse_due_at: datetime | None  # while the floor is asked about unpaid reservations
    price: int
    has_bounty: bool
    time_up: bool
    hand_for_hand: int
    deal_stands: bool  # it leaves nothing to play for, and the event has been reopened
    flight: str  # such as 1A, if it is one
    awaits_bags: bool


@dataclass(frozen=True)
class Pace:
    """Where the clock is, but not the time that it shows."""

    stage: int
    in_a_break: bool
    optional_break: int | None  # the stage of one that is on or comes next
    is_ticking: bool
    has_run_out: bool  # at the end of the day's last level
    has_announcement: bool


def terms(read: Reader, event_id: int) -> Terms:
    event = rows.terms(read, event_id)
    return Terms(
        pk=event.pk,
        code=event.code,
        name=event.name,
        house=House.of(event.venue),
        rules=event.rulebook,
        status=Event.Status(event.status),
        is_cash=event.is_cash,
        is_running=event.is_running,
        is_over=event.is_over,
        is_concluded=event.is_concluded,
        has_seats=event.has_seats,
        has_started=event.started_at is not None,
        starts_at=event.starts_at,
        opens_later=event.opens_later,
        entry_open=event.entry_open,
        waitlist_open=event.waitlist_open,
        lapse_due_at=event.lapse_at if event.lapse == Event.Lapse.ASKING else None,
        price=event.price,
        has_bounty=bool(event.bounty),
        time_up=event.time_up,
        hand_for_hand=event.hand_for_hand,
        deal_stands=bool(event.deal and not event.deal["left_to_play"]),
        flight=days.flight_of(event),
        awaits_bags=carried.awaits_bags(event),
    )


def own_takings(read: Reader, event_id: int) -> int:
    """What this day's entries have put into its tournament's pool."""
    read.watch(sources.field(event_id))
    return takings.of_tournament(rows.terms(read, event_id)).cents[event_id]


def pace(read: Reader, event_id: int) -> Pace:
    event = rows.clocked(read, event_id)
    return Pace(
        stage=event.announced_stage,
        in_a_break=event.stage.kind == "break",
        optional_break=timeline.optional_break(event, event.announced_stage),
        is_ticking=event.clock_since is not None,
        has_run_out=ends.level_is_over(event),
        has_announcement=bool(event.announcement),
    )


def paused_at(read: Reader, event_id: int) -> datetime | None:
    """When the floor paused the clock, if nothing else is holding it."""
    event = rows.clocked(read, event_id)
    if not event.is_running or event.clock_since or event.hand_for_hand:
        return None
    if read(seating.settings, event_id).clock_stands:
        return None
    read.watch(sources.activity(event_id))
    pause = event.log.filter(action=Action.CLOCK_PAUSED, undone=False).order_by("pk").last()
    return log_times.by_present_clock(pause) if pause else None
