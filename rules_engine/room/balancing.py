"""What the tables need next: the final table, a redraw, a merge, a break or balancing; and which halt for it."""

from random import Random

from rules_engine.room import breaking, merging
from rules_engine.room.button import big_blind_order
from rules_engine.room.levelling import level
from rules_engine.room.plans import Plan, PlanKind
from rules_engine.room.seating import Room, Table
from rules_engine.rules.sections.seating import Seating

__all__ = ["Room", "clock_stands", "halt_rules", "halted", "plan"]


def plan(room: Room, rules: Seating, rng: Random) -> Plan | None:
    if room.players < 2:
        return None
    if breaking.final_table_due(room, rules):
        return breaking.final_table(room, rules, rng)
    if breaking.redraws_due(room, rules):
        return breaking.redraw_field(room, rules, rng)
    opened = room.spares[::-1][: max(0, room.keep - len(room.tables))]
    if not rules.merge_halted:
        broken = breaking.break_tables(breaking.until_final_table(room, rules), rules, rng, rules.cite("breaking"))
        return broken or level(room.tables, opened, rules, rules.cite("balance_gap"))
    if two := merging.pair(room, rules):
        return breaking.merge(*two, rules, rng)
    if opened:
        return level(room.tables, opened, rules, "The floor is keeping more tables open.")
    if name := merging.wait_ended_by(room, rules):
        because = rules.cite(name)
        return breaking.break_tables(room, rules, rng, because) or level(room.tables, (), rules, because)
    return None


def halted(room: Room, pending: Plan | None, rules: Seating) -> set[int]:
    """The tables that must not deal. None halts for a plan that the floor has dismissed by passing None."""
    return set(halt_settings(room, pending, rules))


def halt_settings(room: Room, pending: Plan | None, rules: Seating) -> dict[int, str]:
    """For each halted table, the name of the setting that stops it."""
    return _waiting_to_merge(room, pending, rules) if rules.merge_halted else _waiting_for(room, pending, rules)


def halt_rules(room: Room, pending: Plan | None, rules: Seating) -> dict[int, str]:
    """For each halted table, the house's sentence that stops it."""
    return {number: rules.cite(name) for number, name in halt_settings(room, pending, rules).items()}


def clock_stands(room: Room, pending: Plan | None, rules: Seating) -> bool:
    if rules.clock_stops == "never" or (rules.clock_stops == "for_moves" and pending is None):
        return False
    return bool(halted(room, pending, rules))


def _waiting_to_merge(room: Room, pending: Plan | None, rules: Seating) -> dict[int, str]:
    # Whether a plan is due does not depend on the draw.
    if room.players < 2 or (pending is None and plan(room, rules, Random(0))):
        return {}
    names = {table.number: "halt_at" for table in merging.waiting(room, rules)}
    if pending and pending.kind in (PlanKind.BREAK, PlanKind.BALANCE) and (name := merging.wait_ended_by(room, rules)):
        return {table.number: name for table in room.tables} | names
    return names


def _waiting_for(room: Room, pending: Plan | None, rules: Seating) -> dict[int, str]:
    if pending is None:
        return {}
    helped = {move.target.table for move in pending.moves} | set(pending.closes)
    fullest = max(len(table.players) for table in room.tables)
    gap = 0 if pending.kind is PlanKind.FINAL else rules.halt_gap
    names = {}
    for table in (table for table in room.tables if table.number in helped):
        if len(table.players) <= rules.halt_at:
            names[table.number] = "halt_at"
        elif 0 < gap <= fullest - len(table.players) and _passes_open_seat(table):
            names[table.number] = "halt_gap"
    return names


def _passes_open_seat(table: Table) -> bool:
    if table.positions is None or len(table.players) < 2:
        return False  # it cannot deal anyway
    return big_blind_order(table.positions, [*table.players, *table.open_seats])[0] not in table.players
