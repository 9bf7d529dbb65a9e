"""A table's seats as the screens draw them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, Protocol, TypeVar

from rules_engine.room.button import Positions

# For each table size, the seats beside the dealer on either hand, at either end, and along the far side.
_SIDES = {
    2: (0, 1, 0), 3: (0, 1, 1), 4: (0, 1, 2), 5: (0, 1, 3), 6: (1, 1, 2),
    7: (1, 1, 3), 8: (1, 2, 2), 9: (1, 2, 3), 10: (1, 2, 4), 11: (1, 2, 5),
}  # fmt: skip


class Numbered(Protocol):
    @property
    def number(self) -> Any: ...


class Furniture(Protocol):
    @property
    def size(self) -> int: ...
    @property
    def blocked(self) -> Collection[int]: ...
    @property
    def positions(self) -> Positions | None: ...


S = TypeVar("S", bound=Numbered, covariant=True)


@dataclass(frozen=True)
class Chair(Generic[S]):
    number: int
    seat: S | None
    blocked: bool
    button: bool
    blind: str  # "SB", "BB" or nothing
    waiting: bool
    x: int  # percent of the way across the table
    y: int


def chairs(table: Furniture, seats: Iterable[S], positions: Positions | None = None) -> list[Chair[S]]:
    taken, positions = {seat.number: seat for seat in seats}, positions or table.positions
    blinds = {positions.small_blind: "SB", positions.big_blind: "BB"} if positions else {}
    return [
        Chair(
            number=number,
            seat=taken.get(number),
            blocked=number in table.blocked,
            button=positions is not None and positions.button == number,
            blind=blinds.get(number, ""),
            waiting=positions is not None and number in positions.waiting and number in taken,
            x=x,
            y=y,
        )
        for number, (x, y) in enumerate(_around(table.size), 1)
    ]


@cache
def _around(size: int) -> list[tuple[int, int]]:
    near, side, far = _SIDES.get(size) or (1, 2, size - 6)
    left = [(27, 89)] * near + [(10, y) for y in ((50,) if side == 1 else (63, 37))]
    step = min(22, 80 // max(far - 1, 1))
    across = [(50 + step * (2 * index - far + 1) // 2, 11) for index in range(far)]
    return [*left, *across, *((100 - x, y) for x, y in reversed(left))]
