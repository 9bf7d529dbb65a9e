"""Moving players from table to table."""

from dataclasses import replace

from rules_engine.room import plans
from rules_engine.room.seating import Spot
from tables.history.blockers import closing_of
from tables.history.declaration import Alters, Declared, Facts, Undo
from tables.history.phrases import listed
from tables.models import Seat
from tables.seating.selectors import room
from tables.seating.services import seats, suggestions, tables
from tournaments.core.change import EventChange
from tournaments.models import Action, Entry, LogEntry


def moved(facts: Facts) -> str:
    moves = facts.data["moves"]
    return listed(
        [f"{facts.names[pk]} moved from {Spot(*origin)} to {Spot(*target)}" for pk, origin, target in moves], 2
    )


def _closed(facts: Facts) -> str:
    return listed([str(number) for number in facts.data["tables"]])


def _merged(facts: Facts) -> str:
    return f"Table {_closed(facts)} merged into table {facts.data['table']}, with new seats"


def _tables_left(step: LogEntry) -> set[int]:
    return {Spot(*origin).table for _, origin, _ in step.data["moves"]}


def _unmove(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    back = [plans.Move(entry, Spot(*target), Spot(*origin)) for entry, origin, target in step.data["moves"]]
    seats.move(change, back, as_it_was=True)
    # Most undone moves were never walked, so the players are where they were.
    Seat.objects.filter(
        entry__in=concerned, entry__checked_in_at__isnull=False, presence=Seat.Presence.EXPECTED
    ).update(presence=Seat.Presence.PRESENT)


def _unmerge(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    _unredraw(change, step, concerned)
    table = tables.numbered(change, step.data["table"])
    table.size = max([step.data["size"], *table.seats.values_list("number", flat=True), *table.blocked])
    table.save()
    _put_button_back(change, step, concerned)


def _put_button_back(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    table = tables.numbered(change, step.data["table"])
    table.positions_data, table.hand_number = step.data["positions"], table.hand_number + 1
    table.save()


def _unredraw(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    _unmove(change, step, concerned)
    if numbers := step.data.get("redraws"):
        change.event.room.redrawn_at = [one for one in change.event.room.redrawn_at if one not in numbers]
        change.event.room.save()


def _unskip(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    change.event.room.most_players = max(step.data["most_players"], change.event.room.most_players)
    change.event.room.save()


def _keep_from_repeating(change: EventChange) -> None:
    """A room that accepts suggestions by itself would make the same move again."""
    if change.event.room.auto_accept and (suggestion := room.view(change.event, change.now).suggestion()):
        suggestions.set_aside(change, suggestion.situation)


_MOVE_BACK = Undo(_unmove, blocked_by=(closing_of(_tables_left),), afterwards=_keep_from_repeating)
_SPLIT_AGAIN = replace(_MOVE_BACK, take_back=_unmerge)


DECLARED = (
    Declared(Action.MOVED, moved, _MOVE_BACK, alters=Alters.STANDING),
    Declared(Action.BALANCED, lambda facts: f"To balance, {moved(facts)}", _MOVE_BACK, alters=Alters.STANDING),
    Declared(
        Action.TABLE_BROKEN,
        lambda facts: f"Table {_closed(facts)} broke: {moved(facts)}",
        _MOVE_BACK,
        alters=Alters.STANDING,
    ),
    Declared(Action.MERGED, _merged, _SPLIT_AGAIN, alters=Alters.STANDING),
    Declared(Action.FINAL_TABLE, "The final table was drawn at table {table}", _SPLIT_AGAIN, alters=Alters.STANDING),
    Declared(
        Action.FIELD_REDRAWN,
        lambda facts: f"Every seat was drawn again, with {len(facts.data['moves'])} players left",
        replace(_MOVE_BACK, take_back=_unredraw),
        alters=Alters.STANDING,
    ),
    Declared(
        Action.TABLE_REDRAWN,
        "Table {table} drew again for the button",
        Undo(_put_button_back, offered=lambda step: False),
        routine=True,
    ),
    Declared(Action.REDRAW_SKIPPED, "The redraw was skipped, with {players} players left", Undo(_unskip)),
)
