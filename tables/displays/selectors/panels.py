"""Which panels stand beside the clock on a venue's televisions."""

from enum import StrEnum, auto
from typing import NamedTuple

from tables.live.store import Reader
from tables.models import Panel, SidePanels
from tournaments.core import sources


class Side(StrEnum):
    LEFT = auto()
    RIGHT = auto()
    OFF = auto()


class Arrangement(NamedTuple):
    left: tuple[Panel, ...]
    right: tuple[Panel, ...]

    def placing(self, panel: Panel, side: Side, above: Panel | None) -> "Arrangement":
        """With one panel moved. It goes last if the one that it should be `above` is no longer on that side."""
        sides = {Side.LEFT: self.left, Side.RIGHT: self.right}
        others = {name: [one for one in panels if one != panel] for name, panels in sides.items()}
        if (column := others.get(side)) is not None:
            column.insert(column.index(above) if above and above in column else len(column), panel)
        return Arrangement(tuple(others[Side.LEFT]), tuple(others[Side.RIGHT]))


USUAL = Arrangement(
    left=(Panel.PLAYERS, Panel.AVERAGE, Panel.NEXT_BREAK, Panel.ENTRY, Panel.SCAN, Panel.LEADERS, Panel.CHIP_COLOURS),
    right=(Panel.BUBBLE, Panel.JUMP, Panel.PRIZES, Panel.SEATS),
)


def of_venue(venue_id: int) -> Arrangement:
    for left, right in SidePanels.objects.filter(venue=venue_id).values_list("left", "right"):
        return Arrangement(tuple(map(Panel, left)), tuple(map(Panel, right)))
    return USUAL


def arrangement(read: Reader, venue_id: int) -> Arrangement:
    read.watch(sources.panels(venue_id))
    return of_venue(venue_id)
