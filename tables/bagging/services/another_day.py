"""Giving an event another day when it runs long, and taking away days that are not needed after all."""

from datetime import datetime

from django.db import transaction
from django.db.models import ProtectedError

from rules_engine.errors import Refusal
from tables.bagging.selectors import last_hands
from tables.bagging.services import bags
from tables.bagging.services import last_hands as calling
from tables.models import EventRoom, EventTable
from tables.setup.services import series
from tournaments.core import sources
from tournaments.core.change import EventChange
from tournaments.days.selectors import days, ends
from tournaments.days.services import days as joining
from tournaments.days.services.days import Planned
from tournaments.models import Action, Day, Event, LogEntry, Request, Satellite, Tournament


def add(change: EventChange, resumes_at: datetime, hands: int | None) -> str:
    """Play stops after this many more `hands` or, with none named, when the level ends."""
    event = change.event
    calling.require_in_play(change)
    if later := days.next_day(event):
        raise Refusal(f"Day {later.day.label} already follows this one. Call the last hands instead.")
    if resumes_at <= change.now:
        raise Refusal("Play has to resume at a time that is still to come.")

    tournament = event.tournament or joining.join(change, event.name, [(event, Planned(1, "", event.starts_at))])
    [later] = series.copy(change, event, [resumes_at], name=tournament.name, lapse_at=None)
    later.held_seats, later.league, later.final_of = 0, event.league, event.final_of
    later.save(update_fields=["held_seats", "league", "final_of"])
    planned = Planned(event.day.number + 1, "", resumes_at, takes_entries=event.entry_open and not event.final_of)
    day = joining.add(tournament, later, planned)
    when = f"{resumes_at.astimezone(change.venue.zone):%A %d %B at %H:%M}"
    added = change.log(Action.DAY_ADDED, day=day.label, when=when, last_level=event.day.last_level)
    change.touch(sources.everything(event.pk))
    if hands is None:
        event.day.last_level = event.structure.level_number(event.announced_stage) + (event.stage.kind == "break")
        event.day.save(update_fields=["last_level"])
        return f"Play resumes on {when}. The clock stops when level {event.day.last_level} ends."
    # The call is no effect of the new day, which can still be undone whatever has become of the clock.
    change.first_logged = None
    said = calling.call(change, hands)
    change.first_logged = added
    return f"Play resumes on {when}. {said}"


def take_back(change: EventChange, added: LogEntry) -> None:
    event = change.event
    bags.open_all(change)
    was_over, called = ends.level_is_over(event), last_hands.call(event)
    event.day.last_level = 0 if was_over else added.data["last_level"]
    event.day.save(update_fields=["last_level"])
    if called:
        calling.withdraw(change, called)
    if was_over:
        calling.run_clock(change)
    event.log.filter(action=Action.LAST_HANDS, undone=False, pk__gt=added.pk).update(undone=True)
    if not _remove_later_days(change):
        raise Refusal(
            f"Day {added.data['day']} has entries or money of its own, so it stays. The director can cancel it."
        )


def drop_after_finish(change: EventChange) -> None:
    """Play has reached a winner, so nobody needs a bag or another day."""
    bags.void_all(change)
    if days.next_day(change.event) and _remove_later_days(change):
        change.event.log.filter(action=Action.DAY_ADDED, undone=False).update(undone=True)
        change.log(Action.DAYS_DROPPED)


def _remove_later_days(change: EventChange) -> bool:
    """Says whether it could. An event that was only ever one day is that again."""
    event, tournament = change.event, change.event.tournament
    assert tournament is not None
    later = Event.objects.filter(tournament=tournament, day__number__gt=event.day.number)
    # No change may wait for a second event. One that somebody is changing just now is not idle anyway.
    idle = list(later.select_for_update(skip_locked=True, of=("self",)))
    if len(idle) < later.count():
        return False
    try:
        with transaction.atomic():
            # It stands for every day. The journal reads the event that it had once that has gone.
            Satellite.objects.filter(event__in=idle).select_related("event").update(event=event)
            for one in idle:
                _delete(one)
            if tournament.events.count() == 1 and not event.day.is_flight:
                _leave(event, tournament)
    except ProtectedError:
        return False
    change.touch(sources.everything(event.pk), sources.venue(event.venue_id), *days.shared_sources(tournament.pk))
    change.touch(sources.staff_access(event.venue_id), *(sources.day_access(one.pk) for one in idle))
    return True


def _delete(event: Event) -> None:
    """Only its set-up goes. Anything else that refers to it, such as an entry, protects it."""
    Request.objects.filter(logged__event=event).update(logged=None)
    event.log.update(cause=None)
    for model in (LogEntry, EventTable, EventRoom, Day):
        model.objects.filter(event=event).delete()
    Event.objects.filter(pk=event.pk).delete()


def _leave(event: Event, tournament: Tournament) -> None:
    Day.objects.filter(event=event).delete()
    Event.objects.filter(pk=event.pk).update(tournament=None, name=tournament.name)
    Tournament.objects.filter(pk=tournament.pk).delete()
    event.tournament, event.name = None, tournament.name
