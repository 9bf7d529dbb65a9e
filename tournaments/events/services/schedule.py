"""What the clock brings about: new levels, the opening and close of entry, and the time limit."""

from datetime import datetime, timedelta

from rules_engine.errors import Code, Refusal
from rules_engine.structure.blinds import Break
from tournaments.core.change import EventChange
from tournaments.days.selectors import days, ends
from tournaments.entries.services.entries import require_not_over
from tournaments.events.selectors import windows
from tournaments.events.selectors.timeline import describe, stage_name
from tournaments.models import Action, Event

MOST_ANNOUNCED = 30  # a clock left running for a week does not fill the log


def announce_stages(change: EventChange) -> None:
    """Logs each stage that has begun since the last, at the time that it began."""
    event = change.event
    if not event.is_running:
        return
    clock, past_last = event.clock, event.rulebook.timing.past_last_level
    reached, last = clock.at(change.now).stage, ends.clock_stops_after(event)
    reached = reached if last is None else min(reached, last)
    for index in range(event.announced_stage + 1, reached + 1)[-MOST_ANNOUNCED:]:
        stage, began = clock.structure.stage(index, past_last), clock.starts_at(index)
        change.log(
            Action.STAGE_BEGAN, at=began, name=stage_name(event, index), stage=describe(stage, clock.structure.rotation)
        )
        track_play(event, began or change.now, is_break=isinstance(stage, Break))
        event.announced_stage = index


def track_play(event: Event, at: datetime, *, is_break: bool) -> None:
    """Starts or stops the count of time in play. Hand for hand is play, although the clock stands."""
    playing = event.is_running and not is_break and bool(event.clock_since or event.hand_for_hand)
    if playing != (event.playing_since is not None):
        event.played, event.playing_since = event.played_by(at), at if playing else None


def update_entry(change: EventChange) -> None:
    """Opens or closes entry to match the level and the time, so that moving the clock back opens it again."""
    event = change.event
    if event.is_over:
        event.entry_open = False
        return
    event.waitlist_open = windows.waitlist_open(event, change.now)
    on_time = windows.entry_on_schedule(event, change.now)
    if on_time and event.entry_override:
        event.entry_override = None  # it was opened early, and closes as usual
    should_be_open = on_time if event.entry_override is None else event.entry_override
    if should_be_open != event.entry_open:
        at = change.now
        if event.is_running and not on_time and event.entry_override is None:
            by_level = event.clock_stage < event.entry_closes_stage and event.clock.starts_at(event.entry_closes_stage)
            at = min(windows.closes_at(event) or by_level or at, at)
        event.entry_open, event.entry_closed_at = should_be_open, None if should_be_open else at
        change.log(Action.ENTRY_OPENED if should_be_open else Action.ENTRY_CLOSED, at=at)


def update_time_limit(change: EventChange) -> None:
    event, up_at = change.event, windows.time_up_at(change.event)
    time_up = event.is_running and up_at is not None and up_at <= change.now and not days.next_day(event)
    if time_up and not event.time_up:
        change.log(Action.TIME_UP, at=up_at)
    event.time_up = time_up


def override_entry(change: EventChange, *, is_open: bool) -> str:
    event = change.event
    require_not_over(change)
    if event.entry_open == is_open:
        raise Refusal(f"Entry is already {'open' if is_open else 'closed'}.", code=Code.ALREADY_SO)
    if is_open and days.takes_no_entries(event):
        raise Refusal(f"Day {event.day.label} takes no entries. A director can change that under Days.")
    on_time = windows.entry_on_schedule(event, change.now)
    if is_open and not on_time and event.is_running:
        change.forbid("Entry has closed.", event.rulebook.entries.cite("late_entry"), code=Code.ENTRY_CLOSED)
    elif is_open and not on_time:
        change.forbid(
            "It is too early for sign-up.", event.rulebook.entries.cite("opens_minutes"), code=Code.ENTRY_NOT_OPEN
        )
    # Opening it again before its time puts it back on the schedule.
    event.entry_override = None if is_open == on_time else is_open
    update_entry(change)
    return "Entry is open." if is_open else "Entry is closed."


def extend_waitlist(change: EventChange, minutes: int) -> str:
    event = change.event
    require_not_over(change)
    if (closes := windows.waitlist_closes_at(event)) is None:
        raise Refusal("The waitlist has no closing time.", event.rulebook.entries.cite("waitlist_minutes"))
    event.waitlist_until = max(closes, change.now) + timedelta(minutes=minutes)
    change.log(Action.WAITLIST_EXTENDED, minutes=minutes)
    return f"The waitlist is open until {event.waitlist_until.astimezone(change.venue.zone):%H:%M}."


def next_due(event: Event, now: datetime) -> datetime | None:
    if event.is_over:
        return None
    next_stage = event.clock.starts_at(event.announced_stage + 1)
    lapse = event.lapse_at if event.lapse == Event.Lapse.AHEAD else None
    times = [event.opens_at, windows.closes_at(event), windows.waitlist_closes_at(event), windows.time_up_at(event)]
    if event.rulebook.entries.least_players > 2 or event.rulebook.money.seat_on_payment:
        times.append(event.starts_at)  # when the floor is asked about a field that is too small, or uneven tables
    ahead = [moment for moment in times if moment and moment > now]
    return min(filter(None, (next_stage, lapse, *ahead)), default=None)
