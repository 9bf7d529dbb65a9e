"""Evening out tables, from the fullest to the shortest."""

from collections.abc import Sequence
from dataclasses import replace

from rules_engine.room.movers import movable, seat_to_fill, seat_to_leave
from rules_engine.room.plans import Move, Plan, PlanKind
from rules_engine.room.seating import Spot, Table
from rules_engine.rules.sections.seating import Seating


def flows(tables: Sequence[Table], rules: Seating) -> list[tuple[int, int]]:
    """For each move, the table that gives a player and the one that takes them."""
    count = {table.number: len(table.players) for table in tables}
    spare = {table.number: len(movable(table, rules)) for table in tables}
    capacity = {table.number: table.capacity for table in tables}
    found: list[tuple[int, int]] = []
    while True:
        fullest = max((number for number in count if spare[number]), key=count.__getitem__, default=None)
        shortest = min((n for n in reversed(count) if count[n] < capacity[n]), key=count.__getitem__, default=None)
        if fullest is None or shortest is None:
            return found
        # The rulebook's gap starts a plan, and so does a table that has stopped; once started, it levels the tables.
        urgent = found or rules.merge_halted or count[shortest] <= max(1, rules.halt_at)
        if count[fullest] - count[shortest] < (2 if urgent else rules.balance_gap):
            return found
        found.append((fullest, shortest))
        count[fullest] -= 1
        spare[fullest] -= 1
        count[shortest] += 1


def level(tables: Sequence[Table], opened: Sequence[Table], rules: Seating, because: str) -> Plan | None:
    """`opened` are spare tables to fill as well, and `because` is the rule that calls for the moves."""
    before = {table.number: table for table in (*opened, *tables)}
    pairs = flows(list(before.values()), rules)
    if not pairs:
        return None
    # Every seat is filled first, because a position at the short table depends on who else is coming.
    filled, targets = dict(before), []
    for _, taker in pairs:
        targets.append(Spot(taker, seat_to_fill(filled[taker], rules)))
        filled[taker] = replace(filled[taker], players={**filled[taker].players, targets[-1].seat: 0})
    free = {giver: movable(before[giver], rules) for giver, _ in pairs}
    moves = []
    for (giver, taker), target in zip(pairs, targets, strict=True):
        origin = seat_to_leave(before[giver], free[giver], filled[taker], target.seat, rules)
        free[giver].remove(origin)
        moves.append(Move(before[giver].players[origin], Spot(giver, origin), target))
    dealers = rules.dealers_stay and any(before[giver].dealers for giver in free)
    rule = " ".join([because, rules.cite("who_moves"), *([rules.cite("dealers_stay")] if dealers else [])])
    opens = tuple(table.number for table in opened if filled[table.number].players)
    return Plan(PlanKind.BALANCE, tuple(moves), rule, opens=opens, unsure=_unsure(before, pairs, rules))


def _unsure(tables: dict[int, Table], pairs: Sequence[tuple[int, int]], rules: Seating) -> tuple[int, ...]:
    """The tables where the button decides something, and may have moved on."""
    givers, takers = {giver for giver, _ in pairs}, {taker for _, taker in pairs}
    deciding = {number for number in givers if len(movable(tables[number], rules)) > 1}
    for number in takers:
        taker = tables[number]
        # A lone player is not playing, so there is no button to ask about.
        if len(taker.players) > 1 and (len(taker.open_seats) > 1 or rules.who_moves == "same_position"):
            deciding.add(number)
    return tuple(sorted(number for number in deciding if not tables[number].button_known))
