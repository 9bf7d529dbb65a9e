"""Calling the day's last hands, and playing on after all."""

from typing import Any

from rules_engine.errors import Refusal
from tables.bagging.selectors import last_hands
from tables.bagging.services import bags
from tables.seating.services import halts
from tournaments.core import sources
from tournaments.core.change import EventChange
from tournaments.days.selectors import days, ends
from tournaments.entries.selectors import field
from tournaments.entries.services.entries import require_not_over
from tournaments.events.services import clock
from tournaments.models import Action, LogEntry


def call(change: EventChange, hands: int, *, stop_clock: bool = True) -> str:
    """Each table deals this many more, after any that it is playing. A second call replaces the first."""
    require_later_day(change)
    halts.check_round_is_over(change)
    if hands and (sealed := days.bags(change.event).count()):
        change.double_check(f"Bagging has begun, with {sealed:,} so far. A table that has a bag deals no more.")
    record(change, hands, stop_clock=stop_clock)
    if not hands:
        return "No new hand is dealt. The tables finish their hands, and bag."
    return f"Every table deals {hands} more hand{'s' * (hands > 1)}, and then bags."


def require_in_play(change: EventChange) -> None:
    require_not_over(change)
    if not change.event.is_running:
        raise Refusal("The clock has not started.")


def require_later_day(change: EventChange) -> None:
    require_in_play(change)
    if days.next_day(change.event) is None:
        raise Refusal("No later day follows this one. Choose “Bag and resume another day” first, under More.")


def record(change: EventChange, hands: int, *, stop_clock: bool, **data: Any) -> None:
    event = change.event
    earlier = last_hands.call(event)
    in_play = event.clock.running or event.hand_for_hand or event.room.clock_stands
    stops = stop_clock and bool(in_play or (earlier and earlier.data.get("stopped_clock")))
    change.log(Action.LAST_HANDS, hands=hands, stopped_clock=stops, before=clock.snapshot(event), **data)
    if stop_clock and event.clock.running:
        event.clock = event.clock.paused(change.now)
    elif not stop_clock and (in_play or earlier):
        run_clock(change)
    event.hand_for_hand = 0
    event.room.clock_stands = False  # or the end of a halt would start it again
    tell_the_room(change)


def play_on(change: EventChange) -> str:
    """Withdraws the call of the last hands. A day that has come to its last level gets another."""
    require_in_play(change)
    event, called, last = change.event, last_hands.call(change.event), ends.last_stage(change.event)
    is_due = last is not None and event.announced_stage >= last
    if called is None and not is_due:
        raise Refusal("Play has not been stopped.")
    was_over = ends.level_is_over(event)
    adds_level = is_due and (called is None or was_over)
    bags.open_all(change)
    if adds_level:
        event.day.last_level = event.structure.level_number(event.announced_stage) + 1
        event.day.save(update_fields=["last_level"])
    change.log(
        Action.PLAYED_ON,
        level=event.day.last_level if adds_level else 0,
        past_percentage=field.count_in_play(event) <= ends.players_left(event),
        before=clock.snapshot(event),
    )
    if was_over or (called and called.data.get("stopped_clock")):
        run_clock(change)
    tell_the_room(change)
    return f"Play goes on, to the end of level {event.day.last_level}." if adds_level else "Play goes on."


def withdraw(change: EventChange, called: LogEntry) -> None:
    """As if it had not been made, except that the clock goes on from where it stands."""
    called.undone = True
    called.save(update_fields=["undone"])
    if called.data["before"]["hand_for_hand"][0] and not change.event.clock.running:
        clock.restore(change, called)
    elif called.data.get("stopped_clock"):
        run_clock(change)
    tell_the_room(change)


def run_clock(change: EventChange) -> None:
    event = change.event
    if not (event.clock.running or ends.level_is_over(event)):
        event.clock = event.clock.resumed(change.now)


def tell_the_room(change: EventChange) -> None:
    """The call is only in the log, so no row tells the screens of it, or has the halts and timers worked out again."""
    change.event.room.save()
    change.touch(sources.terms(change.event.pk))
