"""The director's pages: the list of festivals, and one festival's form."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypedDict

from django.db.models import Q

from tables.displays.screens import words
from tables.festivals import selectors
from tables.festivals.screens.schedule import dates
from tournaments.events.selectors import events
from tournaments.models import Event, Festival, Venue
from tournaments.tokens import fingerprint

OFFERED_FOR = timedelta(days=31)  # after an event, so that a festival can be put together once it has begun


@dataclass(frozen=True)
class Option:
    """A one-day event, or all the days of a tournament."""

    event_id: int
    name: str
    detail: str
    is_chosen: bool


class ListPage(TypedDict):
    festivals: list[Festival]
    options: list[Option]


class EditPage(TypedDict):
    festival: Festival
    options: list[Option]
    seen: str
    address: str


def list_page(venue: Venue, now: datetime) -> ListPage:
    return ListPage(festivals=list(venue.festivals.order_by("-pk")), options=_options(venue, set(), now))


def edit_page(festival: Festival, address: str, now: datetime) -> EditPage:
    options = _options(festival.venue, set(selectors.events_of(festival).values_list("pk", flat=True)), now)
    return EditPage(festival=festival, options=options, seen=fingerprint(stored(festival.pk)), address=address)


def stored(festival_id: int) -> list[tuple[str, str, int | None]]:
    """What the form shows."""
    return list(Festival.objects.filter(pk=festival_id).order_by("events").values_list("name", "description", "events"))


def _options(venue: Venue, chosen: set[int], now: datetime) -> list[Option]:
    recent = Q(starts_at__gte=now - OFFERED_FOR) & ~Q(status=Event.Status.CANCELLED)
    offered = events.tournaments(venue).filter(recent | Q(pk__in=chosen)).select_related("tournament")
    together = defaultdict[object, list[Event]](list)
    for event in offered.order_by("starts_at", "pk"):
        together[event.tournament or event].append(event)
    return [_option(venue, days, chosen) for days in together.values()]


def _option(venue: Venue, days: list[Event], chosen: set[int]) -> Option:
    first = days[0]
    detail = [dates([one.starts_at for one in days], venue), venue.money(first.price) if first.price else "Free"]
    if first.tournament:
        detail.append(f"all {words.counted(len(days), 'day')}")
    return Option(first.pk, (first.tournament or first).name, " · ".join(detail), first.pk in chosen)
