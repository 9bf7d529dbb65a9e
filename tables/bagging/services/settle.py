"""What follows from a change to a day of a tournament: it may be over, and its bags must still be true."""

from django.db.models import F, Q

from rules_engine.days import ending
from rules_engine.errors import Refusal
from tables.bagging.selectors import last_hands
from tables.bagging.services import last_hands as calling
from tables.seating.selectors import room, rounds
from tournaments.core.change import EventChange
from tournaments.days.selectors import days, ends
from tournaments.entries.selectors import field
from tournaments.events.services import clock, schedule
from tournaments.models import Action, ChipChange, Event, LogEntry

_PLAY_ITSELF = (ChipChange.Why.BAGGING, ChipChange.Why.CORRECTION)  # a late hand may correct a tracked stack


def stop_after_last_level(change: EventChange) -> None:
    """Only the floor's jump takes the clock past it."""
    event, last = change.event, ends.last_stage(change.event)
    if last is None or not event.is_running or Action.CLOCK_JUMPED in change.logged:
        return
    if event.clock.at(change.now).stage <= last or not Event.objects.filter(pk=event.pk, announced_stage__lte=last):
        return
    ended = (event.clock.starts_at(last + 1) if event.clock_stage <= last else None) or change.now
    change.log(Action.LAST_LEVEL_ENDED, at=ended, level=event.day.last_level, before=clock.snapshot(event))
    event.clock = ending.stopped_at_end(event.clock, last)
    schedule.track_play(event, ended, is_break=False)


def stop_at_percentage(change: EventChange) -> None:
    """No new hand is dealt once few enough are left. Undoing the bust that did it takes that back."""
    event = change.event
    if not (event.is_running and event.day.percent_left):
        return
    called, is_reached = last_hands.call(event), field.count_in_play(event) <= ends.players_left(event)
    if called is None and is_reached and _may_stop(change):
        apart = change.by_itself()
        apart.first_logged = None  # so that bags do not block the undo of the bust
        calling.record(apart, 0, stop_clock=True, left=field.count_in_play(event))
    elif called and "left" in called.data and not is_reached and not days.bags(event).exists():
        calling.withdraw(change, called)


def _may_stop(change: EventChange) -> bool:
    event = change.event
    played_on = LogEntry.objects.filter(event=event, action=Action.PLAYED_ON, data__past_percentage=True)
    if played_on.exists() or days.next_day(event) is None:
        return False
    # Hand for hand, those who are out on this hand at any table go out together.
    return not (rounds.has_begun(event) and rounds.under_way(room.view(event, change.now)))


def require_bags_kept(change: EventChange) -> None:
    """Whatever the change was, a bagged player keeps their seat and their chips."""
    if not change.event.is_running:
        return
    rows = [write.row for write in change.unsettled()]
    paid = [row.entry_id for row in rows if isinstance(row, ChipChange) and row.why not in _PLAY_ITSELF]
    sealed = days.bags(change.event)
    in_place = sealed.filter(entry__seat__table__number=F("table"), entry__seat__number=F("seat")).values("pk")
    if broken := sealed.filter(~Q(pk__in=in_place) | Q(entry__in=paid)).first():
        raise Refusal(f"{broken.entry.name} has bagged. The floor has to take bag {broken.number} back first.")
