"""A tournament's flights and days. Each question costs a one-day event nothing."""

from django.db.models import QuerySet

from tournaments.core import sources
from tournaments.models import Bag, Event


def of_tournament(tournament_id: int) -> QuerySet[Event]:
    """Cancelled ones too, in the order of play."""
    events = Event.objects.filter(tournament=tournament_id).select_related("day", "venue")
    return events.order_by("day__number", "starts_at", "pk")


def standing(event: Event) -> QuerySet[Event]:
    """Those of the event's tournament that have not been cancelled."""
    if event.tournament_id is None:
        return Event.objects.none()
    return of_tournament(event.tournament_id).exclude(status=Event.Status.CANCELLED)


def shared_sources(tournament_id: int) -> list[str]:
    """What one day's entries and money put out of date, since every day shows the one pool."""
    ids = list(Event.objects.filter(tournament=tournament_id).values_list("pk", flat=True))
    return [sources.tournament(tournament_id), *map(sources.field, ids), *map(sources.activity, ids)]


def is_flight(event: Event) -> bool:
    return event.tournament_id is not None and event.day.is_flight


def flight_of(event: Event) -> str:
    """Such as "1A", or nothing if the event is no flight."""
    return event.day.label if is_flight(event) else ""


def takes_no_entries(event: Event) -> bool:
    return event.tournament_id is not None and event.day.is_closed


def holds_whole_field(event: Event) -> bool:
    """Whether every entry that has played in its tournament is in this event, so that places can be won in it."""
    if event.tournament_id is None:
        return True
    return not (event.day.is_flight or event.day.awaits_bags or event.status == Event.Status.BAGGED)


def next_day(event: Event) -> Event | None:
    return standing(event).filter(day__number__gt=event.day.number).first() if event.tournament_id else None


def feeding(later_day: Event) -> list[Event]:
    """The flights, or the one day, whose bags start this day."""
    earlier = list(standing(later_day).filter(day__number__lt=later_day.day.number))
    return [event for event in earlier if event.day.number == earlier[-1].day.number]


def is_needed_for_bags(later_day: Event) -> bool:
    """Whether what comes before it can no longer be played to a winner."""
    return any(one.day.is_flight or one.status == Event.Status.BAGGED for one in feeding(later_day))


def bags(event: Event) -> QuerySet[Bag]:
    """Those that were sealed in this event, and stand."""
    return Bag.objects.filter(event=event, voided=False).select_related("entry__player").order_by("number")
