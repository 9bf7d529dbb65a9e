"""Calling the day's last hands."""

from rules_engine.errors import Refusal
from tables.seating.services import halts
from tournaments.core import sources
from tournaments.core.change import EventChange
from tournaments.days.selectors import days
from tournaments.entries.services.entries import require_not_over
from tournaments.events.services import clock
from tournaments.models import Action


def call(change: EventChange, hands: int, *, stop_clock: bool = True) -> str:
    """Each table deals this many more, after any that it is playing. A second call replaces the first."""
    event = change.event
    require_not_over(change)
    if not event.is_running:
        raise Refusal("The clock has not started.")
    if days.next_day(event) is None:
        raise Refusal("No later day follows this one. Choose “Bag and resume another day” first, under More.")
    halts.check_round_is_over(change)
    record(change, hands, stop_clock=stop_clock)
    if not hands:
        return "No new hand is dealt. The tables finish their hands, and bag."
    return f"Every table deals {hands} more hand{'s' * (hands > 1)}, and then bags."


def record(change: EventChange, hands: int, *, stop_clock: bool, **data: object) -> None:
    event = change.event
    change.log(Action.LAST_HANDS, hands=hands, before=clock.snapshot(event), **data)
    event.hand_for_hand = 0
    if stop_clock and event.clock.running:
        event.clock = event.clock.paused(change.now)
    event.room.clock_stands = False  # or the end of a halt would start it again
    tell_the_room(change)


def tell_the_room(change: EventChange) -> None:
    """The call is only in the log, so no row tells the screens of it, or has the halts worked out again."""
    change.event.room.save()
    change.touch(sources.terms(change.event.pk))
