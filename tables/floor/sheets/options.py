"""The options of a sheet's `select`."""

from collections.abc import Iterable
from typing import NamedTuple

from rules_engine.room.seating import Spot


class Option(NamedTuple):
    value: str | int
    label: str
    is_chosen: bool = False


def spot_options(spots: Iterable[Spot], chosen: Spot | None = None) -> list[Option]:
    return [Option(f"{spot.table}-{spot.seat}", str(spot).capitalize(), spot == chosen) for spot in spots]
