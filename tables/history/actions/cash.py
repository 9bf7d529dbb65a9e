"""Cash games, whose mistakes are corrected and not undone."""

from tables.history.actions import moves
from tables.history.declaration import Declared
from tournaments.models import Action

DECLARED = (
    Declared(Action.GAME_OPENED, "The game opened"),
    Declared(Action.GAME_ENDED, "The game ended"),
    Declared(Action.TABLE_OPENED, "Table {table} opened"),
    Declared(Action.TABLE_CLOSED, "Table {table} closed"),
    Declared(Action.CALL_WITHDRAWN, "{who} went back to the head of the list, with no seat open any more"),
    Declared(Action.BOUGHT_IN, "{who} bought in for {money} at table {table} seat {seat}"),
    Declared(Action.TOPPED_UP, "{who} topped up by {money} at table {table}"),
    Declared(Action.CASHED_OUT, "{who} cashed out {money} at table {table}"),
    Declared(Action.MONEY_CORRECTED, "{who}'s {what} was corrected from {was} to {money}"),
    Declared(
        Action.COLLECTION_CORRECTED, "Table {table}'s collection under {dealer} was corrected from {was} to {money}"
    ),
    Declared(Action.SAT_OUT, "{who} sat out at table {table}"),
    Declared(Action.SAT_IN, "{who} came back in at table {table}"),
    Declared(Action.POSTING_CHOSEN, "{who} {verb} at table {table}"),
    Declared(Action.SEAT_CHANGED, moves.moved),
)
