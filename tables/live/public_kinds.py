"""The topics of phones and televisions."""

from tables.displays.selectors import public
from tables.live import contexts
from tables.live.kind import Kind

KINDS = {
    "heading": Kind("player/heading.html", contexts.of_event(contexts._sign_up)),
    "sign_up": Kind("player/register_button.html", contexts.of_event(contexts._sign_up)),
    "field": Kind("player/field.html", contexts.of_event(contexts._field)),
    "player": Kind("player/entry.html", contexts.of_event(contexts._player)),
    "lobby": Kind("lobby/display.html", contexts.of_event(public.lobby)),
    "board": Kind("lobby/board_live.html", contexts.of_venue(contexts._board)),
    "cash_lists": Kind("cash/lists_live.html", contexts.of_venue(contexts._cash_lists)),
    "cash_places": Kind("cash/places.html", contexts.of_venue(contexts._cash_places)),
}
