"""The topics of phones and televisions."""

from tables.cash.screens import lists, lists_places
from tables.displays.screens import board, field, lobby, phone, sign_up
from tables.displays.selectors import own
from tables.live.kind import Kind

KINDS = {
    "heading": Kind("player/heading.html", sign_up.heading),
    "sign_up": Kind("player/sign_up.html", sign_up.project),
    "field": Kind("player/field.html", field.project),
    "player": Kind("player/entry.html", phone.project, own.load_together),
    "lobby": Kind("lobby/display.html", lobby.project),
    "board": Kind("lobby/board_live.html", board.project),
    "cash_lists": Kind("cash/lists_live.html", lists.project),
    "cash_places": Kind("cash/places.html", lists_places.project),
}
