"""The topics of the staff's screens."""

from tables.cash.screens import floor as cash_floor
from tables.desk.screens import desk
from tables.floor.screens import floor, room
from tables.live.kind import Kind

KINDS = {
    "floor": Kind("floor/live.html", floor.project),
    "room": Kind("floor/room_live.html", room.project),
    "desk": Kind("desk/live.html", desk.project),
    "cash_floor": Kind("cash/floor_live.html", cash_floor.project),
}
