"""Undo. A logged change is taken back with all that it caused, unless something later depends on it."""

from collections.abc import Collection

from rules_engine.errors import Code, Refusal
from tables.history.declaration import OnceOver
from tables.history.selectors import log
from tournaments.core.change import EventChange
from tournaments.days.selectors import carried
from tournaments.models import Action, Event, LogEntry, sql


def undo(change: EventChange, log_id: int, only: Collection[Action] | None = None) -> str:
    """`only` limits what somebody other than the floor may take back."""
    event = change.event
    logged = carried.log_so_far(event).filter(pk=log_id).first()
    if logged is None or not log.undoable(logged):
        raise Refusal(
            "That has already been undone." if logged and logged.undone else "That cannot be undone.",
            code=Code.ALREADY_SO if logged and logged.undone else Code.CANNOT_UNDO,
        )
    if only is not None and logged.action not in only:
        raise Refusal("Only the floor can undo that.", code=Code.FLOOR_ONLY)
    logged = log.UNDOS[logged.action].starts_from(change, logged, lambda step: log.dependent(step, event) is not None)
    steps = [*logged.effects.filter(undone=False, action__in=log.UNDOS).order_by("-pk"), logged]
    _require_right_day(event, logged, steps)
    _require_not_too_late(event, steps)
    calls = list(event.log.filter(action=Action.CALLED, undone=False, pk__gt=logged.pk).values_list("pk", flat=True))
    change.log(Action.UNDONE, undid=logged.pk)
    for step in steps:
        _require_nothing_depends_on(event, step)
        concerned = list(step.entries.select_related("player"))
        log.UNDOS[step.action].take_back(change, step, concerned)
        step.undone, step.venue = True, change.venue
        sql.save([step], "undone")
    log.UNDOS[logged.action].afterwards(change)
    uncalled = event.log.filter(pk__in=calls, undone=True).order_by("pk") if calls else []
    return f"Undone: {log.words_for_all([*reversed(steps), *uncalled])}."


def _require_not_too_late(event: Event, steps: list[LogEntry]) -> None:
    once_over = {log.UNDOS[step.action].once_over for step in steps}
    finished = event.status == Event.Status.FINISHED
    is_overnight = event.is_bagged and carried.went_on_to(event) is None
    corrects = (finished or is_overnight) and once_over == {OnceOver.CORRECTS}
    if event.is_over and not corrects and OnceOver.ALLOWED not in once_over:
        if event.is_bagged:
            raise Refusal("This day has ended." + " Reopen it first." * is_overnight, code=Code.EVENT_OVER)
        raise Refusal("The event is over." + " Reopen it first." * finished, code=Code.EVENT_OVER)


def _require_right_day(event: Event, logged: LogEntry, steps: list[LogEntry]) -> None:
    can_follow = all(step.action in log.OF_EARLIER_DAYS for step in steps)
    if later := carried.went_on_to(event):
        way = "Undo it there, from the player's sheet or under Money." if can_follow else "That cannot be undone now."
        raise Refusal(f"The entries have moved on to day {later.day.label}. {way}", code=Code.CANNOT_UNDO)
    if logged.event_id != event.pk and not can_follow:
        raise Refusal("That was on an earlier day, and cannot be undone now.", code=Code.CANNOT_UNDO)


def _require_nothing_depends_on(event: Event, step: LogEntry) -> None:
    if later := log.dependent(step, event):
        advice = "Undo this first" if log.undoable(later) else "It is too late, because of this"
        other_way = log.UNDOS[step.action].other_way(later)
        raise Refusal(
            f"Something later depends on that. {advice}: {log.words(later)}. {other_way}".rstrip(),
            code=Code.LATER_DEPENDS,
        )
