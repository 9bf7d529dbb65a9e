"""What a later day takes over from the days before it."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from django.db.models import QuerySet

from rules_engine.days import bags as several
from rules_engine.days import resuming
from rules_engine.structure.clock import Clock
from tournaments.days.selectors import days
from tournaments.models import Action, Bag, Entry, Event, LogEntry


class DrawnSeat(NamedTuple):
    day: Event
    table: int
    seat: int
    chips: int


def awaits_bags(event: Event) -> bool:
    return event.tournament_id is not None and event.day.awaits_bags


def is_opened(event: Event) -> bool:
    """Whether the entries of earlier days have moved into this one."""
    return event.tournament_id is not None and event.day.opened_at is not None


def awaits_start(event: Event) -> bool:
    """A later day opens with its clock standing. It starts when that first runs, or with a hand for hand."""
    if not (event.is_running and event.clock_since is None and is_opened(event)):
        return False
    return not event.log.filter(action__in=[Action.CLOCK_RESUMED, Action.HAND_FOR_HAND], undone=False).exists()


def went_on_to(event: Event) -> Event | None:
    """The later day that has this one's entries now."""
    if event.status != Event.Status.BAGGED:
        return None
    return days.standing(event).filter(day__number__gt=event.day.number).exclude(day__opened_at=None).last()


def bags(later_day: Event) -> QuerySet[Bag]:
    """Those that start this day, in the order of the days that ended with them."""
    sealed = Bag.objects.filter(event__in=days.feeding(later_day), voided=False).select_related("entry__player")
    return sealed.order_by("event__ended_at", "event", "number")


def combined(later_day: Event, sealed: Iterable[Bag]) -> several.Combined:
    own = (several.Sealed(bag.entry_id, bag.entry.player_id, bag.chips) for bag in sealed)
    return several.combine(own, later_day.rulebook.days.several_bags)


def drawn_seat(entry: Entry) -> DrawnSeat | None:
    """Where the entry's player starts the day that was drawn last."""
    if (later_day := days.standing(entry.event).exclude(day__drawn_at=None).last()) is None:
        return None
    own = list(bags(later_day).filter(entry__player=entry.player_id))
    stacks = combined(later_day, own).stacks
    for bag in own:
        if bag.next_table and bag.next_seat and bag.entry_id in stacks:
            return DrawnSeat(later_day, bag.next_table, bag.next_seat, stacks[bag.entry_id])
    return None


def first_to_stop(earlier: Iterable[Event]) -> Event:
    """The one whose clock had got least far."""
    return min(earlier, key=lambda event: resuming.progress(event.clock))


def played_before(later_day: Event) -> timedelta:
    """The time in play that it starts from."""
    played: timedelta = first_to_stop(days.feeding(later_day)).played
    return played


def time_before(later_day: Event) -> timedelta:
    """The real time that the days before it took. Of several flights, the shortest counts."""
    shortest: dict[int, timedelta] = {}
    earlier = days.standing(later_day).filter(day__number__lt=later_day.day.number)
    for number, started_at, ended_at in earlier.values_list("day__number", "started_at", "ended_at"):
        if started_at and ended_at:
            shortest[number] = min(ended_at - started_at, shortest.get(number, timedelta.max))
    return sum(shortest.values(), timedelta(0))


def is_left_behind(event: Event) -> bool:
    """Whether it has been bagged, and no day is going to start from where its clock stopped."""
    if not event.is_bagged or (later := days.next_day(event)) is None:
        return False
    earlier = days.feeding(later)
    return is_opened(later) or (all(day.is_bagged for day in earlier) and first_to_stop(earlier) != event)


def resume_point(later_day: Event) -> Clock:
    stopped = first_to_stop(days.feeding(later_day)).clock
    return Clock(later_day.structure, stopped.stage, stopped.remaining)


def was_out_by_the_opening(event: Event, entry: Entry) -> bool:
    """On an earlier day, or with a bag that was given up. The hour alone would read as today's."""
    opened_at = event.day.opened_at if entry.bought_in_id else None
    return bool(opened_at and entry.busted_at and entry.busted_at <= opened_at)


def so_far(event: Event) -> list[int]:
    """The ids of the event, and of the days whose entries have moved into it."""
    if not is_opened(event):
        return [event.pk]
    return [*days.standing(event).filter(day__number__lt=event.day.number).values_list("pk", flat=True), event.pk]


def log_so_far(event: Event) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(event__in=so_far(event)) if is_opened(event) else event.log.all()


def title(event: Event) -> str:
    """What its result goes by."""
    return event.tournament.name if event.tournament and is_opened(event) else event.name
