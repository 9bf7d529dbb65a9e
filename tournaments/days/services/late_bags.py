"""What every change to the bags of a day that has ended has in common."""

from typing import Any

from django.db.models import Max
from django.urls import reverse

from rules_engine.errors import Refusal
from tournaments.core.change import EventChange
from tournaments.days.selectors import carried
from tournaments.models import Bag, ChipChange, Entry, Event


def require_reason(change: EventChange) -> None:
    if not change.ask.reason:
        raise Refusal("Give a reason for the log.")


def is_overnight(change: EventChange) -> bool:
    """Whether the event's own day has ended. Otherwise it is being played from an earlier day's bags."""
    event = change.event
    if later := carried.went_on_to(event):
        raise Refusal(f"Day {later.day.label} has been opened. Find the player there.")
    if carried.awaits_bags(event):
        raise Refusal("This day is not open yet. Find the player in the day that has their bag.")
    if event.status != Event.Status.BAGGED and not (event.is_running and carried.is_opened(event)):
        raise Refusal("This event is over." if event.is_over else "This day has not ended, so bag at the table.")
    return event.status == Event.Status.BAGGED


def seal(change: EventChange, day: Event, entry: Entry, chips: int, **more: Any) -> Bag:
    """The slip has the next number of the day that ended with the bag."""
    number = day.bags.aggregate(last=Max("number", default=0))["last"] + 1
    change.paper = reverse("bag", args=[day.code, number])
    return Bag.objects.create(
        event=day, number=number, staff=change.ask.staff, at=change.now, entry=entry, chips=chips, **more
    )


def adjust_ledger(change: EventChange, entry: Entry, chips: int) -> None:
    """When a day ends, its ledger is made to agree with its bags. This keeps it so."""
    ChipChange.objects.create(entry=entry, amount=chips, why=ChipChange.Why.BAGGING, at=change.now)
