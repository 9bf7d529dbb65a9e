"""For a house with no running balance: which short tables wait, and what ends their wait."""

from datetime import datetime, timedelta
from itertools import combinations

from rules_engine.room.breaking import breakable, final_table_due
from rules_engine.room.levelling import flows
from rules_engine.room.seating import Room, Table, final_table_size
from rules_engine.rules.sections.seating import Seating


def pair(room: Room, rules: Seating) -> tuple[Table, Table] | None:
    """Two short tables that fit at one: the one to close, and the one to keep."""
    if len(room.tables) <= room.keep:
        return None
    for first, second in combinations(_short(room, rules), 2):
        for closing, staying in ((first, second), (second, first)):
            if len(closing.players) <= len(staying.open_seats):
                return closing, staying
    return None


def waiting(room: Room, rules: Seating) -> list[Table]:
    """The short tables that a move could help. Any other would wait for nothing, so it plays on."""
    short = _short(room, rules)
    if not short or final_table_due(room, rules):
        return short
    helped = {table.number for table in pair(room, rules) or ()}
    if broken := breakable(room):
        helped |= {table.number for table in short if table in broken or table.open_seats}
    else:
        helped |= {taker for _, taker in flows(room.tables, rules)}
    if (last := waits_for_final_table(room, rules)) and not last.overdue:
        helped.add(last.number)
    return [table for table in short if table.number in helped]


def waits_for_final_table(room: Room, rules: Seating) -> Table | None:
    """Of the last two tables, one that no move can help, but which the other will join once it is short too."""
    short = _short(room, rules)
    if not (rules.merge_halted and rules.redraw_final_table and rules.final_table_players):
        return None
    if len(room.tables) != 2 or len(short) != 1 or room.keep > 1 or flows(room.tables, rules):
        return None
    if not short[0].vacated:
        return None  # it began this short, and its players have come to play
    seats = final_table_size(room.tables[-1].size, rules.final_table_players)
    return short[0] if len(short[0].players) + rules.halt_at <= seats < room.players else None


def wait_ended_by(room: Room, rules: Seating) -> str | None:
    """The name of the rule by which tables must now be broken or evened out, if there is one."""
    stopped = waiting(room, rules)
    if rules.merge_timeout and any(table.overdue for table in stopped):
        return "merge_timeout"
    nobody_plays = all(table in stopped or len(table.players) < 2 for table in room.tables)
    if stopped and (nobody_plays or any(len(table.players) < 2 for table in stopped)):
        return "merge_halted"
    return None


def overdue_at(halted_at: datetime, level_minutes: int, rules: Seating) -> datetime | None:
    """When a halted table becomes `overdue`. It is real time, because the clock may be standing."""
    return halted_at + timedelta(minutes=level_minutes) if rules.merge_halted and rules.merge_timeout else None


def _short(room: Room, rules: Seating) -> list[Table]:
    return [table for table in room.tables if len(table.players) <= rules.halt_at]
