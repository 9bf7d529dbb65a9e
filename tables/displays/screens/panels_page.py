"""The director's page of side panels."""

from typing import NamedTuple, TypedDict

from tables.displays.selectors.panels import USUAL, Arrangement, Side
from tables.models import Panel

ABOUT = {
    Panel.PLAYERS: "Those left, of all entries",
    Panel.AVERAGE: "In chips and big blinds",
    Panel.CHIPS_IN_PLAY: "All of them added up",
    Panel.NEXT_BREAK: "If the structure has any",
    Panel.ENTRY: "Open or closed, and the time left",
    Panel.BUBBLE: "Once entry has closed",
    Panel.JUMP: "Once in the money",
    Panel.PRIZES: "The pool, and each place",
    Panel.LEADERS: "Once stacks are counted",
    Panel.CHIP_COLOURS: "If you have entered your chips",
    Panel.PURCHASES: "How many, and the price",
    Panel.NEXT_LEVELS: "The next three",
    Panel.TIME_OF_DAY: "At the venue",
    Panel.SEATS: "While people are arriving",
    Panel.SCAN: "To enter, or find a seat",
}


class Placing(NamedTuple):
    """What a button asks for. It names the place and not the step, so a second try changes nothing more."""

    side: Side
    above: str = ""


class Row(NamedTuple):
    panel: Panel
    about: str
    up: Placing | None = None
    down: Placing | None = None


class Column(NamedTuple):
    title: str
    other: Side
    rows: list[Row]


class PanelsPage(TypedDict):
    columns: list[Column]
    unused: list[Row]
    is_usual: bool


def page(chosen: Arrangement) -> PanelsPage:
    return PanelsPage(
        columns=[
            Column("Left of the clock", Side.RIGHT, _rows(chosen.left, Side.LEFT)),
            Column("Right of the clock", Side.LEFT, _rows(chosen.right, Side.RIGHT)),
        ],
        unused=[Row(panel, ABOUT[panel]) for panel in Panel if panel not in (*chosen.left, *chosen.right)],
        is_usual=chosen == USUAL,
    )


def _rows(panels: tuple[Panel, ...], side: Side) -> list[Row]:
    names = [*(panel.value for panel in panels), ""]
    return [
        Row(
            panel,
            ABOUT[panel],
            up=Placing(side, names[at - 1]) if at else None,
            down=Placing(side, names[at + 2]) if panel != panels[-1] else None,
        )
        for at, panel in enumerate(panels)
    ]
