"""Tables, and drawing seats at them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from rules_engine.errors import Code, Refusal
from rules_engine.room.button import Positions

MIN_SEATS = 2
MAX_SEATS = 10


class Spot(NamedTuple):
    table: int
    seat: int

    def __str__(self) -> str:
        return f"table {self.table} seat {self.seat}"


@dataclass(frozen=True)
class Table:
    number: int
    size: int
    players: Mapping[int, int] = field(default_factory=dict)  # the entry in each taken seat
    blocked: frozenset[int] = frozenset()
    locked: frozenset[int] = frozenset()  # seats whose players are not moved to balance
    positions: Positions | None = None
    button_known: bool = True  # False when the button may have moved on since it was last reported
    dealers: frozenset[int] = frozenset()  # seats whose players also deal
    vacated: tuple[int, ...] = ()  # seats whose players went out, the latest last; any taken since are ignored
    overdue: bool = False  # halted for longer than a level lasts

    @property
    def capacity(self) -> int:
        return self.size - len(self.blocked)

    @property
    def open_seats(self) -> list[int]:
        return [seat for seat in range(1, self.size + 1) if seat not in self.players and seat not in self.blocked]


@dataclass(frozen=True)
class Room:
    tables: tuple[Table, ...]  # open, in break order: the first breaks first
    spares: tuple[Table, ...] = ()  # free to open, in break order too
    keep_open: int = 1  # how many tables the floor wants open for late entries
    most_players: int = 0  # that it has held, as far as redraws go: none is due at a number that it was never above
    redrawn_at: frozenset[int] = frozenset()  # the house's numbers of players that have had their redraw

    @property
    def players(self) -> int:
        return sum(len(table.players) for table in self.tables)

    @property
    def keep(self) -> int:
        return tables_to_keep(self.keep_open, self.players)


def tables_to_keep(wanted: int, players: int) -> int:
    """The floor may keep tables open for late entries, but never so many that one cannot deal."""
    return max(1, min(wanted, players // 2))


def tables_for(players: int, tables: Sequence[Table], keep_open: int = 1) -> list[Table]:
    """The fewest tables that hold the field. `tables` are in break order, so the last are preferred."""
    chosen: list[Table] = []
    seats = 0
    for table in sorted(tables, key=lambda table: table.capacity)[::-1]:
        if seats >= players and len(chosen) >= tables_to_keep(keep_open, players):
            break
        chosen.append(table)
        seats += table.capacity
    if seats < players:
        raise Refusal(
            f"{players:,} players need seats, and the free tables have {seats:,}. Add a table.", code=Code.NO_ROOM
        )
    return chosen


def draw(entries: Sequence[int], tables: Sequence[Table], rng: Random) -> dict[int, Spot]:
    """A random seat for each entry, always at one of the shortest tables, so that they end level."""
    # Each open seat is ranked by how many would be at its table before it is taken.
    ranked: list[tuple[int, float, Spot]] = []
    for table in tables:
        seats = table.open_seats
        rng.shuffle(seats)
        for taken, seat in enumerate(seats):
            # The exponential race gives every open seat of the shortest tables the same chance.
            ranked.append((len(table.players) + taken, rng.expovariate(len(seats) - taken), Spot(table.number, seat)))
    if len(ranked) < len(entries):
        raise Refusal("There is no open seat. Add a table, or unblock a seat.", code=Code.NO_ROOM)
    spots = [spot for *_, spot in sorted(ranked)[: len(entries)]]
    rng.shuffle(spots)
    return dict(zip(entries, spots, strict=True))


def high_card(occupied: Sequence[int], rng: Random) -> int:
    """The seat that wins the first button. Suits break ties, so each seat has the same chance."""
    return rng.choice(sorted(occupied))


def final_table_size(table_size: int, chosen: int = 0) -> int:
    """`chosen` is the house's own number, if it has one. A table can gain only one seat."""
    if chosen:
        return min(chosen, table_size + 1)
    return {6: 7, 7: 7, 8: 9, 9: 9}.get(table_size, table_size)
