"""The floor's hand on the clock. Each change logs the anchor that it replaced, which is all that undo needs."""

from datetime import datetime, timedelta
from typing import Any

from rules_engine.errors import Code, Refusal
from rules_engine.structure.blinds import Structure, length
from rules_engine.structure.clock import Clock
from tournaments.core.change import EventChange
from tournaments.core.durations import in_words
from tournaments.core.selectors.log_times import set_back_since
from tournaments.days.selectors import carried, days, ends
from tournaments.days.services import across, starting
from tournaments.entries.selectors import field
from tournaments.entries.services.entries import require_not_over
from tournaments.events.selectors import timeline
from tournaments.events.selectors.timeline import stage_name
from tournaments.events.services import formats
from tournaments.models import Action, Entry, Event, LogEntry

_MICROSECOND = timedelta(microseconds=1)


def start(change: EventChange) -> str:
    event = change.event
    if carried.awaits_bags(event):
        raise Refusal("This day starts from the bags of the day before. Open it first.", code=Code.AWAITS_BAGS)
    require_not_over(change)
    if event.status == Event.Status.SIGN_UP:
        raise Refusal("Draw seats first.", code=Code.NOT_DRAWN)
    if event.is_running:
        raise Refusal("The clock has already started.", code=Code.ALREADY_SO)
    rules = event.rulebook.entries
    if 2 < rules.least_players > (seated := field.count_in_play(event)):
        change.forbid(
            f"Only {seated} players have seats. Wait for more, or cancel.",
            rules.cite("least_players"),
            code=Code.TOO_FEW_PLAYERS,
        )
    across.require_may_all_play(change)
    _set(change, Action.CLOCK_STARTED, event.clock.resumed(change.now))
    event.status, event.started_at = Event.Status.RUNNING, change.now
    return "The clock is running."


def pause(change: EventChange) -> str:
    _set(change, Action.CLOCK_PAUSED, _clock(change).paused(change.now))
    return "The clock is paused."


def resume(change: EventChange) -> str:
    if change.event.hand_for_hand:
        raise Refusal("End hand for hand to run the clock.", hand_for_hand_rule(change), code=Code.HAND_FOR_HAND)
    if change.event.is_running and ends.level_is_over(change.event):
        raise Refusal("The day's last level is over. To go on, choose “Play another level”.")
    if change.event.tournament_id and change.event.is_running and days.bags(change.event).exists():
        change.double_check("Players have bagged. This runs only the clock, and the next day starts where it stops.")
    _set(change, Action.CLOCK_RESUMED, _clock(change).resumed(change.now), **starting.start_if_first(change))
    return "The clock is running."


def shift(change: EventChange, seconds: int, seen_stage: int) -> str:
    clock = _clock(change, seen_stage).shifted(timedelta(seconds=seconds), change.now)
    _set(change, Action.CLOCK_SHIFTED, clock, seconds=seconds)
    return f"{abs(seconds) // 60}:{abs(seconds) % 60:02} {'added' if seconds > 0 else 'taken off'}."


def give_back(change: EventChange, seconds: int, earliest_stage: int, never_passed: timedelta) -> None:
    """`never_passed` is a jump of the server's clock that was put right. It counts toward no limit in real minutes."""
    event, clock = change.event, _clock(change).wound_back(timedelta(seconds=seconds), change.now, earliest_stage)
    assert event.started_at is not None
    later = min(never_passed, change.now - event.started_at)
    _set(change, Action.OUTAGE_GIVEN_BACK, clock, length=in_words(seconds), start_moved=later // _MICROSECOND)
    event.started_at += later


def jump(change: EventChange, stage: int, seen_stage: int) -> str:
    name = stage_name(change.event, stage)
    _set(change, Action.CLOCK_JUMPED, _clock(change, seen_stage).jumped(stage, change.now), name=name)
    return f"{name} starts now."


def hold(change: EventChange, *, stands: bool) -> None:
    """Stops the clock for a halted table, or starts it again if nobody has touched it since."""
    event = change.event
    if stands and event.clock.running:
        _set(change, Action.CLOCK_HELD, event.clock.paused(change.now))
    elif not stands and not event.clock.running and not event.hand_for_hand:
        stops = event.log.filter(action__in=[Action.CLOCK_HELD, Action.CLOCK_PAUSED], undone=False)
        if stops.order_by("pk").values_list("action", flat=True).last() == Action.CLOCK_HELD:
            _set(change, Action.CLOCK_RELEASED, event.clock.resumed(change.now))


def skip_break(change: EventChange, stage: int) -> str:
    """An optional break, whether it is on or comes next."""
    event, now_at = change.event, _clock(change).at(change.now).stage
    if stage != timeline.optional_break(event, now_at):
        raise Refusal("There is no optional break to skip now.")
    if stage == now_at:
        return jump(change, stage + 1, now_at)
    stages, rotation = event.structure.stages, event.structure.rotation
    without = Structure(stages=stages[:stage] + stages[stage + 1 :], rotation=rotation)
    store_structure(change, without, "The break was skipped")
    return "The break is skipped."


def next_hand_for_hand(change: EventChange, seen_hand: int) -> str:
    """Starts hand for hand, or its next hand."""
    event, clock = change.event, _clock(change)
    if seen_hand != event.hand_for_hand:
        raise Refusal("Somebody else has already done that.", code=Code.STALE)
    if event.hand_for_hand:
        clock = _less_one_hand(change, clock)
    elif clock.running:
        clock = clock.paused(change.now)
    _set(change, Action.HAND_FOR_HAND, clock, hand=event.hand_for_hand + 1, **starting.start_if_first(change))
    event.hand_for_hand += 1
    event.hand_for_hand_busts = event.entries.filter(status=Entry.Status.BUSTED).count()
    return f"Hand for hand: every table deals hand {event.hand_for_hand}."


def end_hand_for_hand(change: EventChange) -> str:
    if not change.event.hand_for_hand:
        raise Refusal("Play is not hand for hand.", code=Code.ALREADY_SO)
    _set(change, Action.HAND_FOR_HAND_ENDED, _less_one_hand(change, _clock(change)).resumed(change.now))
    change.event.hand_for_hand = 0
    return "Hand for hand is over, and the clock is running."


def hand_for_hand_of(change: EventChange) -> int:
    """The hand for hand that a change belongs to. A late fact may be from before this one was called."""
    event, made_at = change.event, change.ask.made_at
    may_be_older = event.hand_for_hand and change.ask.is_late
    if may_be_older and event.log.filter(action=Action.HAND_FOR_HAND, undone=False, at__gt=made_at).exists():
        return 0
    return event.hand_for_hand


def hand_for_hand_rule(change: EventChange) -> str:
    return change.event.rulebook.placing.cite("hand_for_hand_minutes")


def edit_structure(change: EventChange, structure: Structure) -> str:
    require_not_over(change)
    if structure != change.event.structure:
        formats.require_approval(change, "blinds")
    store_structure(change, structure, "The blind structure was edited")
    return "The blinds are saved."


def store_structure(change: EventChange, structure: Structure, what: str) -> None:
    event, is_unplayed = change.event, _waits_at_a_stages_start(change.event)
    if event.started_at:
        _require_same_so_far(change, structure)
        event.clock = event.clock.at(change.now)
    change.log(Action.STRUCTURE_EDITED, what=what, before=snapshot(event), structure=event.structure_data)
    event.structure_data = structure.model_dump(mode="json")
    if is_unplayed:
        event.clock_remaining = length(event.stage)


def snapshot(event: Event) -> dict[str, Any]:
    return {
        "stage": event.clock_stage,
        "microseconds": event.clock_remaining // _MICROSECOND,
        "since": event.clock_since and event.clock_since.isoformat(),
        "hand_for_hand": [event.hand_for_hand, event.hand_for_hand_busts],
    }


def restore(change: EventChange, logged: LogEntry) -> None:
    """Puts the clock where it would be now if the logged change had never been made."""
    event, before = change.event, logged.data["before"]
    if "structure" in logged.data:
        formats.require_approval(change, "blinds")
        if event.started_at:
            _require_same_so_far(change, Structure.model_validate(logged.data["structure"]))
        event.structure_data = logged.data["structure"]
    event.hand_for_hand, out = before["hand_for_hand"]
    event.hand_for_hand_busts = min(out, event.entries.filter(status=Entry.Status.BUSTED).count())
    if logged.action == Action.CLOCK_STARTED:
        event.status, event.started_at = Event.Status.DRAWN, None
    if event.started_at is None:
        event.clock = Clock.ready(event.structure)
        return
    event.started_at -= logged.data.get("start_moved", 0) * _MICROSECOND
    starting.take_back(logged)
    since = datetime.fromisoformat(before["since"]) - set_back_since(logged) if before["since"] else None
    remaining = timedelta(microseconds=before["microseconds"])
    event.clock = Clock(event.structure, before["stage"], remaining, since).at(change.now)


def _clock(change: EventChange, seen_stage: int | None = None) -> Clock:
    event = change.event
    if not event.is_running:
        raise Refusal(
            "This event is over." if event.is_over else "The clock has not started.",
            code=Code.EVENT_OVER if event.is_over else Code.NOT_STARTED,
        )
    clock = event.clock
    if seen_stage is not None and seen_stage != (stage := clock.at(change.now).stage):
        raise Refusal(
            f"The clock has moved on to {stage_name(event, stage).lower()}, so nothing was changed.", code=Code.STALE
        )
    return clock


def _require_same_so_far(change: EventChange, structure: Structure) -> None:
    event = change.event
    past_last, reading = event.rulebook.timing.past_last_level, event.clock.at(change.now)
    for index in range(reading.stage + (not _waits_at_a_stages_start(event))):
        if structure.stage(index, past_last) != reading.structure.stage(index, past_last):
            raise Refusal(f"{stage_name(event, index)} has already begun, so it cannot change. Edit later levels.")


def _waits_at_a_stages_start(event: Event) -> bool:
    """A day that ended with a level, or in a break, waits at the next level, which has not begun."""
    ended = event.log.filter(action=Action.DAY_ENDED, undone=False).last() if event.is_bagged else None
    return ended is not None and ended.data["before"]["stage"] < event.clock_stage


def _set(change: EventChange, action: Action, clock: Clock, **data: Any) -> None:
    change.log(action, before=snapshot(change.event), **data)
    change.event.clock = clock


def _less_one_hand(change: EventChange, clock: Clock) -> Clock:
    return clock.run_down(timedelta(minutes=change.event.rulebook.placing.hand_for_hand_minutes), change.now)
