"""Each kind of topic: the projection that makes its view from states and ids, and the template that shows it."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from tables.cage.screens import settle_up
from tables.cash.screens import floor as cash_floor
from tables.cash.screens import lists, lists_places
from tables.dealer.screens import table
from tables.desk.screens import desk
from tables.displays.screens import (
    board,
    cash_board,
    clock,
    field,
    leaders,
    lobby,
    look,
    phone,
    prizes,
    seat_list,
    sign_up,
    small_clock,
    standings,
    waitlist,
)
from tables.displays.selectors import journey
from tables.festivals.screens import draw, schedule
from tables.floor.screens import floor, room
from tables.hands.screens import hand
from tables.live.store import Store
from tables.messages import screens as messages
from tables.setup.screens import day_lines
from tables.sounds.screens import fragments as sounds
from tables.televisions.screens import screens_page, television


class Kind(NamedTuple):
    template: str
    project: Callable[..., object]
    # Keeps the states of many such topics, in as few queries as one would take.
    load_together: Callable[[Store, datetime, Sequence[tuple[int, ...]]], None] | None = None
    # The topics whose empty holders are in a view's fragment. A socket that is sent it follows those too.
    holds: Callable[[Any], list[str]] | None = None


KINDS = {
    "clock": Kind("parts/clock_topic.html", clock.project),
    "table": Kind("dealer/table.html", table.project),
    "hand": Kind("dealer/hand.html", hand.project),
    # Phones and televisions
    "heading": Kind("player/heading.html", sign_up.heading),
    "sign_up": Kind("player/sign_up.html", sign_up.project),
    "field": Kind("player/field.html", field.project),
    "player": Kind("player/entry.html", phone.project, journey.load_together),
    "lobby": Kind("lobby/display.html", lobby.project),
    "small_clock": Kind("lobby/small_clock.html", small_clock.project),
    "board": Kind("lobby/board_live.html", board.project),
    "festival": Kind("festival/schedule.html", schedule.of_festival),
    "days": Kind("festival/schedule.html", schedule.of_tournament),
    "draw": Kind("festival/draw_live.html", draw.project),
    "seat_list": Kind("television/views/seat_list.html", seat_list.project),
    "prizes": Kind("television/views/prizes.html", prizes.project),
    "leaders": Kind("television/views/leaders.html", leaders.project),
    "waitlist": Kind("television/views/waitlist.html", waitlist.project),
    "cash_board": Kind("television/views/cash_board.html", cash_board.project),
    "standings": Kind("television/views/standings.html", standings.project),
    "look": Kind("television/look.html", look.project),
    "ticker": Kind("television/ticker.html", messages.ticker),
    "sponsors": Kind("television/sponsors.html", messages.sponsors),
    "cash_lists": Kind("cash/lists_live.html", lists.project),
    "cash_places": Kind("cash/places.html", lists_places.project),
    "television": Kind("television/stage.html", television.stage, holds=television.held),
    "television_banners": Kind("television/banners.html", television.banners),
    "cues": Kind("television/sound.html", sounds.cues),
    "recordings": Kind("television/sound.html", sounds.recordings),
    "speaker": Kind("television/sound.html", sounds.speaker),
    # Staff
    "televisions": Kind("director/televisions/screens_live.html", screens_page.project),
    "floor": Kind("floor/live.html", floor.project),
    "room": Kind("floor/room_live.html", room.project),
    "desk": Kind("desk/live.html", desk.project),
    "settle_up": Kind("money/settle_up_live.html", settle_up.project),
    "staff_days": Kind("director/days/live.html", day_lines.project),
    "cash_floor": Kind("cash/floor_live.html", cash_floor.project),
}
