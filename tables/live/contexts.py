"""The screens that are still drawn straight from rows."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from tables.cash.selectors import cash_room
from tables.displays.selectors import public
from tables.floor.selectors import floor
from tables.live.store import Reader
from tables.seating.selectors import room
from tournaments.core import sources
from tournaments.entries.selectors import bursts, door, field
from tournaments.events.selectors import events, windows
from tournaments.models import Event, Player, Venue

Context = dict[str, Any]


def _event(event_id: int) -> QuerySet[Event]:
    return Event.objects.select_related("venue").filter(pk=event_id)


def _of_event(read: Callable[..., Context]) -> Callable[..., Context]:
    def with_event(now: datetime, event_id: int, *ids: int) -> Context:
        [event] = list(_event(event_id))
        return {"event": event, "venue": event.venue} | read(event, now, *ids)

    return with_event


def _field(event: Event, now: datetime) -> Context:
    return {"field": field.summary(event)}


def _sign_up(event: Event, now: datetime) -> Context:
    return public.sign_up_form(event, None, now)


def _door(event: Event, now: datetime) -> Context:
    return {"flags": door.flags(event, now), "burst": bursts.burst(event)}


def _floor(event: Event, now: datetime) -> Context:
    return floor.overview(event, now) | _door(event, now) | {"alternates": windows.alternates_to_come(event).count()}


def _desk(event: Event, now: datetime) -> Context:
    return _door(event, now) | {
        "field": field.summary(event),
        "refunds": field.refunds_due(event)[: floor.MOST_LISTED],
        "waitlist": field.waitlist(event)[: floor.MOST_LISTED],
        "called": field.unseated(event).exclude(called_at=None).filter(checked_in_at=None)[: floor.MOST_LISTED],
        # The desk's list is its own search, which it runs again whenever this changes.
        "last_change": event.log.order_by("pk").values_list("pk", flat=True).last(),
    }


def _player(event: Event, now: datetime, player_id: int) -> Context:
    return public.own_page(event, player_id, now)


def _board(now: datetime, venue_id: int) -> Context:
    venue = Venue.objects.get(pk=venue_id)
    return {"venue": venue} | public.board(venue, now) | {"games": cash_room.games(venue)}


def _cash_floor(now: datetime, venue_id: int) -> Context:
    venue = Venue.objects.get(pk=venue_id)
    doors = [(game, _door(game, now)) for game in events.cash_games(venue)]
    return {"venue": venue, "doors": doors} | cash_room.floor(venue, now)


def _cash_lists(now: datetime, venue_id: int) -> Context:
    venue = Venue.objects.get(pk=venue_id)
    return {"venue": venue, "games": cash_room.games(venue)}


def _cash_places(now: datetime, venue_id: int, player_id: int) -> Context:
    venue = Venue.objects.get(pk=venue_id)
    return {"venue": venue} | cash_room.places(venue, Player.objects.get(pk=player_id), now)


def of_event(load: Callable[..., Context], *, by_hand: bool = False) -> Callable[..., Context]:
    def project(read: Reader, event_id: int, *player: int) -> Context:
        event = Event.objects.select_related("venue").get(pk=event_id)
        read.watch(sources.everything(event_id), sources.activity(event_id), sources.venue(event.venue_id))
        read.watch(sources.doors(event.venue.organisation_id), sources.loans(event.venue_id), sources.play(event_id))
        return {"notice_minutes": room.NOTICE_MINUTES, "again": object()} | _of_event(load)(read.now, event_id, *player)

    return project


def of_venue(load: Callable[..., Context]) -> Callable[..., Context]:
    def project(read: Reader, venue_id: int, *player: int) -> Context:
        read.watch(sources.venue(venue_id))
        for event in Event.objects.filter(venue=venue_id).select_related("venue"):
            read.watch(sources.everything(event.pk), sources.activity(event.pk), sources.play(event.pk))
            read.watch(sources.doors(event.venue.organisation_id))
        return {"notice_minutes": room.NOTICE_MINUTES, "again": object()} | load(read.now, venue_id, *player)

    return project
