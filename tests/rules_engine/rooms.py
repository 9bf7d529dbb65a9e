"""Short ways to set up a room of tables in a test, and to carry out a plan in it."""

from dataclasses import replace

from hypothesis import strategies as st

from rules_engine.room.button import from_button
from rules_engine.room.plans import PlanKind
from rules_engine.room.seating import Room, Table


def table(number, seats, size=9, button=None, locked=(), blocked=(), **more):
    """Entry 304 sits at table 3 seat 4. The button is on the first player unless it is given."""
    seats = range(1, seats + 1) if isinstance(seats, int) else seats
    more.setdefault("positions", from_button(button or seats[0], seats) if len(seats) > 1 else None)
    players = {seat: 100 * number + seat for seat in seats}
    return Table(number, size, players, frozenset(blocked), frozenset(locked), **more)


def carried_out(room, made):
    seats = {one.number: dict(one.players) for one in (*room.spares, *room.tables)}
    for move in made.moves:
        assert seats[move.origin.table].pop(move.origin.seat) == move.entry
    for move in made.moves:
        assert seats[move.target.table].setdefault(move.target.seat, move.entry) == move.entry
    tables = [
        replace(one, players=seats[one.number], size=made.final_seats or one.size)
        for one in (*room.spares, *room.tables)
    ]
    if made.kind is PlanKind.FINAL:
        tables = [replace(one, locked=frozenset()) for one in tables]
    playing = tuple(one for one in tables if one.players)
    return replace(room, tables=playing, spares=tuple(Table(t.number, t.size) for t in tables if not t.players))


@st.composite
def rooms(draw):
    tables = []
    for number in range(1, draw(st.integers(1, 6)) + 1):
        size = draw(st.integers(2, 10))
        order = draw(st.permutations(range(1, size + 1)))
        usable = order[draw(st.integers(0, min(2, size - 2))) :]
        seats = sorted(usable[: draw(st.integers(1, len(usable)))])
        locked = draw(st.sets(st.sampled_from(seats), max_size=3))
        tables.append(table(number, seats, size, draw(st.integers(1, size)), locked, set(order) - set(usable)))
    return Room(tuple(tables), (Table(8, 6), Table(7, 9)), keep_open=draw(st.sampled_from([1, 1, 1, 3])))
