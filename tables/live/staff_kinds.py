"""The topics of the staff's screens."""

from tables.floor.selectors import floor_map
from tables.live import contexts
from tables.live.kind import Kind

KINDS = {
    "floor": Kind("floor/live.html", contexts.of_event(contexts._floor)),
    "room": Kind("floor/room_live.html", contexts.of_event(floor_map.overview)),
    "desk": Kind("desk/live.html", contexts.of_event(contexts._desk)),
    "cash_floor": Kind("cash/floor_live.html", contexts.of_venue(contexts._cash_floor)),
}
