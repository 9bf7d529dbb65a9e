"""What a dealer reports from the table."""

from rules_engine.room.seating import MAX_SEATS
from tables.history import blockers
from tables.history.declaration import Declared, Facts, Undo
from tables.history.phrases import listed
from tables.mixed import services as mixed
from tables.seating.services import tables
from tournaments.core.change import EventChange
from tournaments.models import Action, Entry, LogEntry


def _counted(facts: Facts) -> str:
    counts = listed([f"{facts.names[pk]} {chips:,}" for pk, chips in facts.data["stacks"]])
    return f"Chips counted at table {facts.data['table']}: {counts}"


def _recounted(facts: Facts) -> str:
    return f"A count at table {facts.data['table']} differed from the tracked stack: {_differences(facts)}"


def _stacks_corrected(facts: Facts) -> str:
    tray = ", from the tray" if facts.data["from_tray"] else ""
    return f"Stacks were corrected at table {facts.data['table']}{tray}: {_differences(facts)}"


def _differences(facts: Facts) -> str:
    return listed([f"{facts.names[pk]} {chips:+,}" for pk, chips in facts.data["differences"]], MAX_SEATS)


def _dismissed(facts: Facts) -> str:
    taps = "A tap that could not be entered was" if facts.data["taps"] == 1 else f"{facts.data['taps']} taps were"
    return f"{taps} left out at table {facts.data['table']}"


def _call_answered(facts: Facts) -> str:
    how = f"was ruled on: {facts.data['ruling']}" if facts.data["ruling"] else "was closed"
    return f"Table {facts.data['table']}'s call {how}"


def _game_set(facts: Facts) -> str:
    left = facts.data["left"]
    return f"Table {facts.data['table']}: the game is {facts.data['game']}, with {left} hand{'s' * (left > 1)} left"


def _unset_game(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    mixed.take_back(tables.numbered(change, step.data["table"]), step)


_PLAYED_ON = blockers.at_its_table(Action.NEXT_HAND, Action.GAME_SET, Action.MODE_CHANGED)

DECLARED = (
    Declared(Action.HIGH_CARD, "Table {table}: seat {seat} drew the high card for the button", routine=True),
    Declared(Action.BUTTON_SET, "Table {table}: the button is on seat {seat}", routine=True),
    Declared(Action.NEXT_HAND, "Table {table}: next hand, button on seat {seat}", routine=True),
    Declared(Action.ARRIVED, "{who} arrived at table {table}", routine=True),
    Declared(Action.AWAY, "{who} stepped away from table {table}"),
    Declared(Action.COUNTED, _counted, routine=True),
    Declared(Action.MODE_CHANGED, "Table {table} went to {mode} mode"),
    Declared(Action.GAME_SET, _game_set, Undo(_unset_game, blocked_by=(_PLAYED_ON,))),
    Declared(Action.RECOUNTED, _recounted),
    Declared(Action.AWARD_UNDONE, "Table {table} took back the award of hand {hand}"),
    Declared(Action.STACKS_CORRECTED, _stacks_corrected),
    Declared(Action.TAPS_DISMISSED, _dismissed),
    Declared(Action.FLOOR_CALLED, "Table {table} called the floor for {why}"),
    Declared(Action.CALL_ANSWERED, _call_answered),
)
