"""Cancelling an event, one of a tournament's days, or all of them. Take the organisation's lock alone for those."""

from rules_engine.errors import Code, Refusal
from tables.core.services.act import other_day
from tables.floor.services import ending
from tournaments.core.change import EventChange
from tournaments.days.selectors import days
from tournaments.days.services.days import play_to_a_winner
from tournaments.entries.selectors import field
from tournaments.entries.services.entries import require_not_over
from tournaments.models import Entry, Event


def cancel(change: EventChange) -> str:
    """A day that holds the whole field takes its tournament with it."""
    event = change.event
    if event.tournament_id is None or event.status == Event.Status.CANCELLED:
        return ending.cancel_event(change)
    if not (event.day.is_flight or event.day.awaits_bags):
        return cancel_tournament(change)
    later = days.next_day(event)
    if event.day.is_flight and later and (later.day.drawn_at or later.day.opened_at):
        raise Refusal(f"The seats for day {later.day.label} have been drawn from this flight's bags. Undo that first.")
    if not event.day.is_flight:
        _require_not_needed(event, later)
    _ask_first(change, f"day {event.day.label}", [event])
    ending.call_off(change)
    if not event.day.is_flight:
        change.save_event()  # the day before reads it
        with other_day(change, days.feeding(event)[0].pk) as there:
            play_to_a_winner(there)
    return f"Day {event.day.label} is cancelled.{_refunds([event])}"


def _require_not_needed(event: Event, later: Event | None) -> None:
    if later:
        raise Refusal(f"Day {later.day.label} follows this one. Cancel that, and move this day if need be.")
    if days.is_needed_for_bags(event):
        raise Refusal(f"Those who bag have to play day {event.day.label}. Move it, or cancel the whole tournament.")


def cancel_tournament(change: EventChange) -> str:
    event = change.event
    if event.tournament_id is None:
        require_not_over(change)
        raise Refusal("This event has only one day. Cancel it under Set-up.")
    listed = list(days.standing(event))
    if not listed or any(one.status == Event.Status.FINISHED for one in listed):
        raise Refusal("The tournament has finished." if listed else "The tournament is cancelled already.")
    if any(one.started_at for one in listed) and not change.ask.reason:
        raise Refusal("Play has started, so give a reason for the log.", code=Code.NEEDS_REASON)
    _ask_first(change, "every day of the tournament", listed)
    cancelled = []
    if event in listed:
        ending.call_off(change)
        change.save_event()  # the other days read it
        cancelled.append(event)
    for other in listed:
        if other != event:
            with other_day(change, other.pk) as there:
                ending.call_off(there)
            cancelled.append(there.event)
    return f"The tournament is cancelled.{_refunds(cancelled)}"


def _ask_first(change: EventChange, what: str, events: list[Event]) -> None:
    if count := Entry.objects.filter(event__in=events).exclude(status=Entry.Status.CANCELLED).count():
        entries = f"{count:,} {'entries' if count > 1 else 'entry'}"
        change.double_check(f"This cancels {what}, with {entries}. It cannot be undone.")


def _refunds(cancelled: list[Event]) -> str:
    owed = {one.day.label: count for one in cancelled if (count := field.refunds_due(one).count())}
    desks = ", ".join(f"{count:,} at day {label}'s desk" for label, count in sorted(owed.items()))
    return f" Refunds to make: {desks}." * bool(owed)
