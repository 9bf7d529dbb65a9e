"""A plan: the moves that the floor is offered, and the floor's changes to them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from rules_engine.errors import Refusal
from rules_engine.room.seating import Spot


class PlanKind(StrEnum):
    BALANCE = "balance"
    BREAK = "break"
    MERGE = "merge"  # two tables become one, with new seats and a new button
    FINAL = "final"
    REDRAW = "redraw"  # the whole field, at one of the house's numbers of players


@dataclass(frozen=True)
class Move:
    entry: int
    origin: Spot
    target: Spot
    locked: bool = False  # the player is locked to a seat, so the floor must say where they go


@dataclass(frozen=True)
class Plan:
    kind: PlanKind
    moves: tuple[Move, ...]
    rule: str
    closes: tuple[int, ...] = ()
    opens: tuple[int, ...] = ()
    final_seats: int = 0  # the final table's size, which may be one more than it had
    unsure: tuple[int, ...] = ()  # tables whose button must be confirmed before anybody is named
    players_pick: bool = False  # the seats drawn are only an offer, and the floor enters those that players take
    redraws: tuple[int, ...] = ()  # the house's numbers of players for which this is the redraw

    @property
    def tables(self) -> frozenset[int]:
        """Those that give or take a player, or close."""
        return frozenset(spot.table for move in self.moves for spot in (move.origin, move.target)).union(self.closes)

    @property
    def needs_floor(self) -> bool:
        return bool(self.unsure) or self.players_pick or any(move.locked for move in self.moves)


def with_targets(plan: Plan, targets: Mapping[int, Spot]) -> Plan:
    """The plan with other seats for some entries. Whoever had drawn such a seat takes one that came free."""
    if targets.keys() - {move.entry for move in plan.moves}:
        raise Refusal("Only the players in this plan can be given other seats.")
    # A locked player's seat is the floor's choice even when it is the one offered, so nobody can take it from them.
    chosen = {
        move.entry: targets[move.entry]
        for move in plan.moves
        if move.entry in targets and (move.locked or targets[move.entry] != move.target)
    }
    taken = set(chosen.values())
    if len(taken) < len(chosen):
        raise Refusal("Two players cannot be given the same seat.")
    freed = [move.target for move in plan.moves if move.entry in chosen and move.target not in taken]
    moves = [
        replace(move, target=chosen.get(move.entry) or (freed.pop() if move.target in taken else move.target))
        for move in plan.moves
    ]
    return replace(plan, moves=tuple(moves))
