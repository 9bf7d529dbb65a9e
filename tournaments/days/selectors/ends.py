"""When a day is due to end. Each question costs a one-day event nothing."""

from rules_engine.days import ending
from tournaments.entries.selectors import field
from tournaments.events.selectors import windows
from tournaments.models import Event


def last_stage(event: Event) -> int | None:
    """That of the level after which the day ends."""
    if event.tournament_id is None or not event.day.last_level:
        return None
    return event.structure.stage_after_level(event.day.last_level, after_break=False) - 1


def clock_stops_after(event: Event) -> int | None:
    """The same, unless the floor has taken the clock past it."""
    last = last_stage(event)
    return last if last is not None and event.announced_stage <= last else None


def level_is_over(event: Event) -> bool:
    return event.announced_stage == last_stage(event) and ending.has_run_out(event.clock)


def players_left(event: Event) -> int:
    """How many are left when a day that is played to a percentage ends. It is 0 until that is known."""
    if event.tournament_id is None or not event.day.percent_left or not event.is_running or event.entry_open:
        return 0
    if windows.alternates_to_come(event).exists():
        return 0
    return ending.bags_due(event.entries.filter(field.IN_FIELD).count(), event.day.percent_left)
