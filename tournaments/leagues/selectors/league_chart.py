"""Where a player's running total falls on their chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from tournaments.leagues.selectors.standings import Night

LEFT, RIGHT, TOP, BOTTOM = 44, 330, 12, 152  # in a picture of 340 by 176


@dataclass(frozen=True)
class Chart:
    dots: list[tuple[float, float, Night]]
    rules: list[tuple[float, str]]  # the height and label of each gridline

    @property
    def path(self) -> str:
        return " ".join([f"{LEFT},{BOTTOM}", *(f"{x},{y}" for x, y, _ in self.dots)])


def chart(nights: Sequence[Night]) -> Chart:
    most = max([1.0, *(night.total for night in nights)])
    unit = 10.0 ** floor(log10(most / 4))
    step = next(unit * size for size in (1, 2, 5, 10) if 4 * unit * size >= most)
    steps = ceil(most / step)

    def height(points: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * points / (step * steps), 1)

    across = (RIGHT - LEFT) / max(len(nights), 1)
    dots = [(round(LEFT + across * at, 1), height(night.total), night) for at, night in enumerate(nights, 1)]
    return Chart(dots, [(height(step * at), _short(step * at)) for at in range(steps + 1)])


def _short(number: float) -> str:
    size, suffix = next((pair for pair in ((1e9, "bn"), (1e6, "m"), (1e3, "k")) if number >= pair[0]), (1, ""))
    return f"{number / size:g}{suffix}"
