"""Moving every entry of the earlier days into a later one, and back.

There can be thousands, so they are written round the journal, and every source of each event is raised instead.
"""

from collections.abc import Iterable, Mapping, Sequence

from django.db.models import F, Max, Min, QuerySet
from django.db.models.functions import Coalesce

from rules_engine.days import order
from rules_engine.prizes import places
from tournaments.core import sources
from tournaments.core.change import EventChange
from tournaments.days.selectors import days
from tournaments.entries.selectors import field
from tournaments.models import Entry, Event, sql, watched

# What the log keeps: each earlier day, what was added to its entries' numbers, and the last of them.
Moved = list[tuple[int, int, int]]


def move_in(change: EventChange, earlier: Sequence[Event], given_up: Mapping[int, int]) -> Moved:
    """Each day's entries are numbered on from the day before's, and the later day's own come last.

    `given_up` has the chips of each entry whose bag does not play. Those are out already, with no place in any order.
    """
    event, numbers, taken = change.event, [], 0
    for day in earlier:
        last = day.entries.aggregate(last=Max("number", default=0))["last"]
        numbers.append((day.pk, taken, taken + last))
        taken += last
    own = event.entries.aggregate(first=Min("number", default=taken + 1), last=Max("number", default=0))
    if own["first"] <= taken:
        _entries(event.pk).update(number=F("number") + max(taken, own["last"]))
    flights = [order.Flight(day.entries.filter(field.IN_FIELD).count(), _busts(day, given_up)) for day in earlier]
    for day_id, added, _ in numbers:
        _entries(day_id).update(event=event, number=F("number") + added, bought_in=Coalesce("bought_in", "event"))
    _store_order(event.pk, order.joined(flights, given_up))
    _raise_everything(change, earlier)
    return numbers


def move_back(change: EventChange, moved: Moved) -> None:
    """The joined order of busts has each day's own within it, so that needs no remembering."""
    event = change.event
    for day_id, added, last in moved:
        _entries(event.pk).filter(number__gt=added, number__lte=last).update(event=day_id, number=F("number") - added)
        _entries(day_id).filter(bought_in=day_id).update(bought_in=None)
    earlier = days.feeding(event)
    for day in earlier:
        _store_order(day.pk, field.bust_order(day))
    _raise_everything(change, earlier)


def _busts(day: Event, given_up: Mapping[int, int]) -> places.BustOrder:
    return [tie for group in field.bust_order(day) if (tie := [pk for pk in group if pk not in given_up])]


def _entries(event_id: int) -> QuerySet[Entry]:
    return Entry._base_manager.filter(event=event_id)


def _store_order(event_id: int, busts: places.BustOrder) -> None:
    stored = field.busted(event_id)
    wanted = {pk: index for index, tie in enumerate(busts) for pk in tie if stored[pk] != index}
    rows = list(Entry.objects.only("pk").in_bulk(wanted).values())
    for row in rows:
        row.bust_order = wanted[row.pk]
    with watched.noting():
        sql.save(rows, "bust_order")


def _raise_everything(change: EventChange, earlier: Iterable[Event]) -> None:
    for event in (*earlier, change.event):
        change.touch(*sources.of_event(event.pk))
