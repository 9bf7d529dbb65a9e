"""Each kind of topic: the projection that makes its view from states and ids, and the template that shows it."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from tables.dealer.screens import table
from tables.displays.screens import clock
from tables.displays.selectors import public
from tables.floor.selectors import floor_map
from tables.hands.screens import hand
from tables.live import contexts
from tables.live.store import Store


class Kind(NamedTuple):
    template: str
    project: Callable[..., object]
    # Keeps the states of many such topics, in as few queries as one would take.
    load_together: Callable[[Store, datetime, Sequence[tuple[int, ...]]], None] | None = None


KINDS = {
    "clock": Kind("parts/clock_topic.html", clock.project),
    "table": Kind("dealer/table.html", table.project),
    "hand": Kind("dealer/hand.html", hand.project),
    # Phones and televisions
    "heading": Kind("player/heading.html", contexts.of_event(contexts._sign_up)),
    "sign_up": Kind("player/register_button.html", contexts.of_event(contexts._sign_up)),
    "field": Kind("player/field.html", contexts.of_event(contexts._field)),
    "player": Kind("player/entry.html", contexts.of_event(contexts._player)),
    "lobby": Kind("lobby/display.html", contexts.of_event(public.lobby)),
    "board": Kind("lobby/board_live.html", contexts.of_venue(contexts._board)),
    "cash_lists": Kind("cash/lists_live.html", contexts.of_venue(contexts._cash_lists)),
    "cash_places": Kind("cash/places.html", contexts.of_venue(contexts._cash_places)),
    # Staff
    "floor": Kind("floor/live.html", contexts.of_event(contexts._floor)),
    "room": Kind("floor/room_live.html", contexts.of_event(floor_map.overview)),
    "desk": Kind("desk/live.html", contexts.of_event(contexts._desk)),
    "cash_floor": Kind("cash/floor_live.html", contexts.of_venue(contexts._cash_floor)),
}
