"""What a later day takes over besides its entries: the clock, and whatever the floor had settled."""

from collections.abc import Sequence
from datetime import timedelta
from typing import TypedDict

from django.db.models import F

from rules_engine.structure.clock import Clock
from tournaments.core.change import EventChange
from tournaments.days.selectors import carried
from tournaments.models import Event, Kitty, Penalty, Transfer

_MINUTE, _SECOND = timedelta(minutes=1), timedelta(seconds=1)
_TERMS = ("deal", "sales_closed", "is_large_field", "entry_override", "time_limit_minutes")


class Before(TypedDict):
    """What the log keeps, for giving it all back."""

    terms: dict[str, object]  # the later day's own
    transfers: list[tuple[int, int]]  # each with the day that had it
    kitty: int | None  # the day whose kitty was taken over
    penalties: list[tuple[int, int]]  # each with the seconds by which its end was put off


def take_over(change: EventChange, earlier: Sequence[Event]) -> Before:
    event = change.event
    terms = {name: getattr(event, name) for name in _TERMS}
    event.status, event.started_at = Event.Status.RUNNING, change.now
    event.clock, event.played = carried.resume_point(event), carried.played_before(event)
    if len(earlier) == 1:
        _go_on_from(event, earlier[0])
    transfers = Transfer.objects.filter(event__in=earlier)
    had = list(transfers.values_list("pk", "event"))
    transfers.update(event=event)
    return Before(terms=terms, transfers=had, kitty=_take_kitty(event, earlier), penalties=_put_off(change, earlier))


def give_back(change: EventChange, before: Before) -> None:
    event = change.event
    vars(event).update(before["terms"])
    event.status, event.started_at, event.time_up = Event.Status.SIGN_UP, None, False
    event.clock, event.played, event.playing_since = Clock.ready(event.structure), timedelta(0), None
    for pk, day_id in before["transfers"]:
        Transfer.objects.filter(pk=pk).update(event=day_id)
    if before["kitty"]:
        Kitty.objects.filter(event=event).update(event=before["kitty"])
    for pk, seconds in before["penalties"]:
        Penalty.objects.filter(pk=pk).update(ends_at=F("ends_at") - seconds * _SECOND)


def _go_on_from(event: Event, last: Event) -> None:
    """A time limit counts from a day's own start, so the night must not start it again."""
    assert last.started_at is not None and last.ended_at is not None
    event.deal, event.is_large_field = last.deal, last.is_large_field
    event.sales_closed |= last.sales_closed
    # A flight's entry is its own, and the floor may close it whatever a later day does.
    if last.entry_override is False and not last.day.is_flight:
        event.entry_override = False
    if event.time_limit_minutes and last.time_limit_minutes:
        event.time_limit_minutes = max(0, last.time_limit_minutes - (last.ended_at - last.started_at) // _MINUTE)


def _take_kitty(event: Event, earlier: Sequence[Event]) -> int | None:
    """The latest day's, unless this one has its own."""
    kitty = Kitty.objects.filter(event__in=earlier).order_by("event__ended_at", "pk").last()
    if kitty is None or Kitty.objects.filter(event=event).exists():
        return None
    Kitty.objects.filter(pk=kitty.pk).update(event=event)
    return kitty.event_id


def _put_off(change: EventChange, earlier: Sequence[Event]) -> list[tuple[int, int]]:
    """A penalty in minutes is not served overnight."""
    resumes, moved = max(change.now, change.event.starts_at), []
    for day in earlier:
        assert day.ended_at is not None
        seconds = max(0, (resumes - day.ended_at) // _SECOND)
        bagged = day.bags.filter(voided=False).values("entry")
        unserved = Penalty.objects.filter(entry__in=bagged, withdrawn=False, ends_at__gt=day.ended_at)
        moved += [(pk, seconds) for pk in unserved.values_list("pk", flat=True)]
        unserved.update(ends_at=F("ends_at") + seconds * _SECOND)
    return moved
