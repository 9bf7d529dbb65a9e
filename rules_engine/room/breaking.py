"""Closing tables: a break, a merge of two, a redraw of the field, and the final table."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from rules_engine.room.plans import Move, Plan, PlanKind
from rules_engine.room.seating import Room, Spot, Table, draw, final_table_size, tables_for
from rules_engine.rules.sections.seating import Seating


def final_table_due(room: Room, rules: Seating) -> bool:
    if len(room.tables) < 2 or room.keep > 1 or not rules.redraw_final_table:
        return False
    last = room.tables[-1]
    return room.players <= min(final_table_size(last.size, rules.final_table_players), last.capacity + 1)


def until_final_table(room: Room, rules: Seating) -> Room:
    """Where the house names the final table's size, a larger field stays at two tables while both can play."""
    is_early = rules.redraw_final_table and rules.final_table_players > 1
    return replace(room, keep_open=max(room.keep_open, 2)) if is_early else room


def stretches_for_one_more(room: Room, rules: Seating) -> Table | None:
    """The only table, if it is full and a newcomer would make it the final table. It gains a seat for them."""
    if len(room.tables) != 1 or room.keep > 1:
        return None
    [table] = room.tables
    return table if can_stretch(table, rules) and not table.open_seats else None


def can_stretch(table: Table, rules: Seating) -> bool:
    """Whether it may gain a seat as the final table."""
    return rules.redraw_final_table and table.size < final_table_size(table.size, rules.final_table_players)


def tables_to_resume_at(players: int, tables: Sequence[Table], rules: Seating) -> list[Table]:
    """For a field that is drawn afresh on a later day, so that no final table is due as soon as it has sat down."""
    [last] = tables_for(1, tables)
    if players == last.capacity + 1 and can_stretch(last, rules):
        return [replace(last, size=last.size + 1)]
    is_final = players <= final_table_size(last.size, rules.final_table_players)
    return tables_for(players, tables, 1 if is_final else until_final_table(Room(()), rules).keep_open)


def final_table(room: Room, rules: Seating, rng: Random) -> Plan:
    *others, last = room.tables
    size = max(last.size, room.players + len(last.blocked))
    moves = _redraw(others, [replace(last, size=size)], rng)
    closes = tuple(table.number for table in others)
    because = rules.cite("redraw_final_table")
    return Plan(PlanKind.FINAL, moves, because, closes=closes, final_seats=size, redraws=redraws_due(room, rules))


def redraws_due(room: Room, rules: Seating) -> tuple[int, ...]:
    """The house's numbers that the field has come down to, or past. One draw does for them all."""
    reached = (number for number in rules.redraw_at if room.players <= number < room.most_players)
    return tuple(number for number in reached if number not in room.redrawn_at)


def still_redrawn(room: Room, table_size: int) -> set[int]:
    """A number has its redraw again once late entries have taken the field a whole table past it."""
    return {number for number in room.redrawn_at if room.players < number + table_size}


def redraw_field(room: Room, rules: Seating, rng: Random) -> Plan:
    """At the fewest tables that hold it."""
    closing = breakable(until_final_table(room, rules))
    moves, closes = _redraw(closing, room.tables[len(closing) :], rng), tuple(table.number for table in closing)
    return Plan(PlanKind.REDRAW, moves, rules.cite("redraw_at"), closes=closes, redraws=redraws_due(room, rules))


def merge(closing: Table, staying: Table, rules: Seating, rng: Random) -> Plan:
    moves = _redraw([closing], [staying], rng)
    return Plan(PlanKind.MERGE, moves, rules.cite("merge_halted"), closes=(closing.number,))


def breakable(room: Room) -> tuple[Table, ...]:
    """Every table that can go at once, so that nobody is sent to a table that is about to break."""
    breaking, players = 0, room.players
    seats = sum(table.capacity for table in room.tables)
    while len(room.tables) - breaking > room.keep and players <= seats - room.tables[breaking].capacity:
        seats -= room.tables[breaking].capacity
        breaking += 1
    return room.tables[:breaking]


def break_tables(room: Room, rules: Seating, rng: Random, because: str) -> Plan | None:
    if not (broken := breakable(room)):
        return None
    moves = _moves(broken, draw(_entries(broken), room.tables[len(broken) :], rng))
    return Plan(
        PlanKind.BREAK,
        tuple(moves),
        f"{because} {rules.cite('broken_table_seats')}",
        closes=tuple(table.number for table in broken),
        players_pick=rules.broken_table_seats == "pick",
    )


def _redraw(closing: Sequence[Table], staying: Sequence[Table], rng: Random) -> tuple[Move, ...]:
    # A locked player whose table stays is offered the same seat.
    emptied = [
        replace(table, players={seat: entry for seat, entry in table.players.items() if seat in table.locked})
        for table in staying
    ]
    spots = {entry: Spot(table.number, seat) for table in emptied for seat, entry in table.players.items()}
    drawing = [entry for entry in _entries([*closing, *staying]) if entry not in spots]
    spots |= draw(drawing, emptied, rng)
    return tuple(sorted(_moves([*closing, *staying], spots), key=lambda move: move.target))


def _entries(tables: Sequence[Table]) -> list[int]:
    return [entry for table in tables for _, entry in sorted(table.players.items())]


def _moves(tables: Sequence[Table], spots: dict[int, Spot]) -> list[Move]:
    return [
        Move(entry, Spot(table.number, seat), spots[entry], locked=seat in table.locked)
        for table in tables
        for seat, entry in sorted(table.players.items())
    ]
