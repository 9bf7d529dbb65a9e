"""Accepting, changing and dismissing what the engine suggests."""

from collections.abc import Sequence
from dataclasses import replace

from rules_engine.errors import Code, Refusal
from rules_engine.room import plans
from rules_engine.room.plans import Plan, PlanKind
from rules_engine.room.seating import Spot
from tables.seating.selectors import room, rounds
from tables.seating.services import redraws, seats, tables
from tournaments.core.change import EventChange
from tournaments.events.services.clock import hand_for_hand_rule
from tournaments.models import Action


def accept(change: EventChange, key: str, choices: Sequence[tuple[int, Spot]] | None = None) -> str:
    """`choices` are the floor's own: an entry and its new seat for each of the plan's moves."""
    plan = _seen(change, key).plan
    if choices is not None:
        plan = _changed(change, plan, choices)
    elif plan.unsure:
        raise Refusal(
            f"Confirm the button at table {plan.unsure[0]} first.",
            change.event.rulebook.seating.cite("button_trusted_minutes"),
            code=Code.NEEDS_BUTTON,
        )
    elif plan.players_pick:
        raise Refusal(
            "Enter the seats that the players pick.",
            change.event.rulebook.seating.cite("broken_table_seats"),
            code=Code.NEEDS_SEATS,
        )
    elif locked := next((move for move in plan.moves if move.locked), None):
        raise Refusal(
            f"Say where {change.entry(locked.entry).name} goes first.",
            change.event.rulebook.seating.cite("locks"),
            code=Code.NEEDS_SEATS,
        )
    return carry_out(change, plan)


def carry_out(change: EventChange, plan: Plan) -> str:
    settings = change.event.room
    settings.seed, settings.dismissed = change.rng.getrandbits(62), ""
    settings.save()
    if plan.kind in (PlanKind.FINAL, PlanKind.MERGE):
        return _redraw(change, plan)
    if plan.kind is PlanKind.REDRAW:
        return redraws.carry_out(change, plan)
    if plan.kind is PlanKind.BREAK:
        seats.move_and_log(change, Action.TABLE_BROKEN, plan.moves, tables=plan.closes)
        return f"Table {' and '.join(map(str, plan.closes))} {'are' if len(plan.closes) > 1 else 'is'} broken."
    seats.move_and_log(change, Action.BALANCED, plan.moves)
    if len(plan.moves) > 1:
        return f"{len(plan.moves)} players are moving."
    [move] = plan.moves
    return f"{change.entry(move.entry).name} goes to {move.target}{seats.when(move.entry)}."


def dismiss(change: EventChange, key: str) -> str:
    suggestion = _seen(change, key)
    if suggestion.dismissed:
        raise Refusal("That suggestion is already dismissed.", code=Code.ALREADY_SO)
    if suggestion.plan.kind is PlanKind.REDRAW:
        return redraws.skip(change, suggestion.plan)
    set_aside(change, suggestion.situation)
    change.log(Action.PLAN_DISMISSED, kind=suggestion.plan.kind)
    return "Dismissed until a table's count changes. No table halts for it."


def restore(change: EventChange) -> str:
    if not change.event.room.dismissed:
        raise Refusal("No suggestion is dismissed.", code=Code.NO_SUGGESTION)
    set_aside(change, "")
    change.log(Action.PLAN_RESTORED)
    return "The suggestion is back."


def set_aside(change: EventChange, situation: str) -> None:
    change.event.room.dismissed = situation
    change.event.room.save()


def _seen(change: EventChange, key: str) -> room.Suggestion:
    view = room.view(change.event, change.now)
    if playing := rounds.under_way(view):
        raise Refusal(
            f"Table {playing[0]} is still playing its hand, so nobody was moved.",
            hand_for_hand_rule(change),
            code=Code.HAND_FOR_HAND,
        )
    suggestion = view.suggestion()
    if suggestion is None or suggestion.key != key:
        raise Refusal(
            "That suggestion has been dealt with, or the tables have changed since. Nobody was moved.",
            code=Code.STALE if suggestion and key else Code.NO_SUGGESTION,
        )
    return suggestion


def _changed(change: EventChange, plan: Plan, choices: Sequence[tuple[int, Spot]]) -> Plan:
    if len(choices) != len(plan.moves) or len(dict(choices)) != len(choices):
        raise Refusal("Choose a different player for each move.")
    if plan.kind is not PlanKind.BALANCE:
        staying = {table.number for table in room.view(change.event, change.now).room.tables} - set(plan.closes)
        if stray := next((spot for _, spot in choices if spot.table not in staying), None):
            raise Refusal(f"Table {stray.table} will not be in play.")
        return plans.with_targets(plan, dict(choices))
    moves = []
    for entry_id, target in choices:
        entry = change.entry(entry_id)
        if (seat := room.seat_of(entry)) is None:
            raise Refusal(f"{entry.name} has no seat to move from.")
        if seat.spot == target:
            raise Refusal(f"{entry.name} already has {target}.")
        moves.append(plans.Move(entry_id, seat.spot, target))
    return replace(plan, moves=tuple(moves))


def _redraw(change: EventChange, plan: Plan) -> str:
    table = tables.numbered(change, plan.moves[0].target.table)
    is_final = plan.kind is PlanKind.FINAL
    before = {"size": table.size, **redraws.count_as_done(change, plan)}
    table.size = plan.final_seats or table.size
    action = Action.FINAL_TABLE if is_final else Action.MERGED
    seats.move_together(change, action, plan.moves, tables=plan.closes, **before, **tables.clear_button(table))
    return f"{'The final table is drawn' if is_final else 'The two tables are merged'} at table {table.number}."
