"""Everybody in a field that is small enough for one screen."""

from collections import Counter
from typing import NamedTuple

from rules_engine.room.seating import Spot
from tables.live import rows
from tables.live.store import Reader
from tournaments.core import sources
from tournaments.core.names import shown_name
from tournaments.days.selectors import across
from tournaments.models import Entry, Payment

_LATEST_BUSTS = 200


class Person(NamedTuple):
    player_id: int
    entry_id: int
    name: str
    spot: Spot | None = None
    busts: int = 0  # for somebody who is out
    disqualified: bool = False


def holding(read: Reader, event_id: int) -> tuple[Person, ...]:
    read.watch(sources.everything(event_id), sources.field(event_id), sources.room(event_id))
    found = Entry.objects.filter(event=event_id, status=Entry.Status.ACTIVE).order_by("number")
    columns = "player", "pk", "player__name", "namesake", "seat__table__number", "seat__number"
    return tuple(
        Person(player_id, pk, shown_name(name, namesake), Spot(table, seat) if seat else None)
        for player_id, pk, name, namesake, table, seat in found.values_list(*columns)
    )


def out(read: Reader, event_id: int) -> tuple[Person, ...]:
    """Each by their latest entry, and the last to go out first. Those who have entered again are left out."""
    read.watch(sources.everything(event_id), sources.field(event_id))
    entries = Entry.objects.filter(event=event_id)
    live = entries.filter(status__in=Entry.LIVE).values("player")
    busted = entries.filter(status=Entry.Status.BUSTED).exclude(player__in=live).order_by("-bust_order", "-number")
    found = busted.values_list("player", "pk", "player__name", "namesake", "disqualified")[:_LATEST_BUSTS]
    busts, people = Counter(row[0] for row in found), dict[int, Person]()
    for player_id, pk, name, namesake, disqualified in found:
        person = Person(player_id, pk, shown_name(name, namesake), None, busts[player_id], disqualified)
        people.setdefault(player_id, person)
    return tuple(people.values())


def kept_out(read: Reader, event_id: int) -> frozenset[int]:
    """Those who are out of a flight, and whom the tournament's other days keep from entering it again."""
    read.watch(sources.field(event_id))
    return frozenset(across.bars(rows.terms(read, event_id), [one.player_id for one in read(out, event_id)]))


def rebuys(read: Reader, event_id: int) -> tuple[int, ...]:
    """An entry's id for each rebuy that stands."""
    read.watch(sources.field(event_id))
    sold = Payment.objects.filter(entry__event=event_id, kind=Payment.Kind.REBUY, reverses=None, reversal=None)
    return tuple(sold.order_by("pk").values_list("entry", flat=True))
