"""Drawing the whole field again at one of the rulebook's numbers of players, or doing without."""

from typing import Any

from rules_engine.room import breaking
from rules_engine.room.plans import Plan
from tables.history.phrases import listed
from tables.seating.selectors import room
from tables.seating.services import seats, tables
from tournaments.core.change import EventChange
from tournaments.days.selectors import days
from tournaments.models import Action, sql


def note_field(change: EventChange, view: room.RoomView) -> None:
    """The numbers are those of a whole tournament, so a flight never reaches one."""
    event = change.event
    if not (event.rulebook.seating.redraw_at and event.is_running):
        return
    settings, players = event.room, view.room.players
    if players > settings.most_players and days.holds_whole_field(event):
        settings.most_players = players
        sql.save([settings], "most_players")
    if (still_done := breaking.still_redrawn(view.room, settings.table_size)) != set(settings.redrawn_at):
        settings.redrawn_at = sorted(still_done, reverse=True)
        sql.save([settings], "redrawn_at")


def count_as_done(change: EventChange, plan: Plan) -> dict[str, Any]:
    """Returns what the plan's log entry has to keep for an undo."""
    if not plan.redraws:
        return {}
    change.event.room.redrawn_at = [*change.event.room.redrawn_at, *plan.redraws]
    sql.save([change.event.room], "redrawn_at")
    return {"redraws": plan.redraws}


def carry_out(change: EventChange, plan: Plan) -> str:
    numbers, players = sorted({move.target.table for move in plan.moves}), len(plan.moves)
    seats.move_together(change, Action.FIELD_REDRAWN, plan.moves, tables=plan.closes, **count_as_done(change, plan))
    for number in numbers:
        change.log(Action.TABLE_REDRAWN, **tables.clear_button(tables.numbered(change, number)))
    return f"{players} players have new seats, at table{'s' * (len(numbers) > 1)} {listed(list(map(str, numbers)))}."


def skip(change: EventChange, plan: Plan) -> str:
    """It comes up again only if the field grows past its number."""
    settings = change.event.room
    change.log(Action.REDRAW_SKIPPED, players=len(plan.moves), most_players=settings.most_players)
    settings.most_players = len(plan.moves)
    settings.save()
    return "That redraw is skipped."
