"""Renders a topic as HTML. Every subscriber gets the same fragment, so none holds anything about its reader."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from tables.cash.selectors import cash_room
from tables.dealer.selectors import dealer
from tables.displays.selectors import public
from tables.floor.selectors import floor, floor_map
from tables.seating.selectors import room
from tournaments.core.prepared import Prepared
from tournaments.entries.selectors import bursts, door, field
from tournaments.events.selectors import events, timeline, windows
from tournaments.models import Event, Player, Venue

Context = dict[str, Any]


def is_guard(topic: str) -> bool:
    return topic.startswith("access:")


def render(topic: str, now: datetime) -> SafeString:
    kind, *ids = topic.split(":")
    template, read = _KINDS[kind]
    return SafeString(render_to_string(template, {"notice_minutes": room.NOTICE_MINUTES} | read(now, *map(int, ids))))


@Prepared
def _event(event_id: int) -> QuerySet[Event]:
    return Event.objects.select_related("venue").filter(pk=event_id)


def _of_event(read: Callable[..., Context]) -> Callable[..., Context]:
    def with_event(now: datetime, event_id: int, *ids: int) -> Context:
        [event] = _event.all(event_id)
        return {"event": event, "venue": event.venue} | read(event, now, *ids)

    return with_event


def _clock(event: Event, now: datetime) -> Context:
    return {"timeline": timeline.timeline(event, now)}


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


def _table(now: datetime, table_id: int) -> Context:
    [table] = dealer.physical.all(table_id)
    seen = dealer.overview(table, now)
    return seen | _clock(seen["event"], now) if "seats" in seen and not seen["event"].is_cash else seen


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


_KINDS: dict[str, tuple[str, Callable[..., Context]]] = {
    "clock": ("parts/clock_topic.html", _of_event(_clock)),
    "heading": ("player/heading.html", _of_event(_sign_up)),
    "sign_up": ("player/register_button.html", _of_event(_sign_up)),
    "field": ("player/field.html", _of_event(_field)),
    "player": ("player/entry.html", _of_event(_player)),
    "lobby": ("lobby/display.html", _of_event(public.lobby)),
    "floor": ("floor/live.html", _of_event(_floor)),
    "room": ("floor/room_live.html", _of_event(floor_map.overview)),
    "desk": ("desk/live.html", _of_event(_desk)),
    "table": ("dealer/table.html", _table),
    "board": ("lobby/board_live.html", _board),
    "cash_floor": ("cash/floor_live.html", _cash_floor),
    "cash_lists": ("cash/lists_live.html", _cash_lists),
    "cash_places": ("cash/places.html", _cash_places),
}
