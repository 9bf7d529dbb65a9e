"""The finished themes."""

from dataclasses import dataclass
from typing import NamedTuple

from tournaments.looks.colours import Colour


class Ground(NamedTuple):
    """The two colours of a backdrop."""

    page: Colour
    glow: Colour

    @classmethod
    def of(cls, page: str, glow: str) -> "Ground":
        return cls(Colour.of(page), Colour.of(glow))


@dataclass(frozen=True)
class Theme:
    name: str
    about: str
    level: Ground
    in_break: Ground
    accent_on_dark: Colour
    accent_on_light: Colour
    # A CSS background in the ground's colours and no others, so that its contrast is known. `clear` is no glow,
    # and `faint` is a little.
    pattern: str

    def backdrop(self, ground: Ground) -> str:
        page, glow = ground
        return self.pattern.format(page=page, glow=glow, faint=glow.with_opacity(0.3), clear=glow.with_opacity(0))


DEFAULT = "felt"
THEMES = {
    "felt": Theme(
        "Felt",
        "Green baize and gold",
        Ground.of("#0a100e", "#123526"),
        Ground.of("#08142b", "#143868"),
        Colour.of("#e8c06a"),
        Colour.of("#12664a"),
        "radial-gradient(ellipse at 50% 40%, {glow}, {page} 78%)",
    ),
    "midnight": Theme(
        "Midnight",
        "Navy, with beams of ice blue",
        Ground.of("#050a1c", "#14306b"),
        Ground.of("#170826", "#4c1a66"),
        Colour.of("#7fd4ff"),
        Colour.of("#17479e"),
        "linear-gradient(115deg, {clear} 58%, {faint} 58%, {clear} 72%, {faint} 72%,"
        " {clear} 86%, {faint} 86%, {clear}),"
        " radial-gradient(ellipse at 20% 0%, {glow}, {clear} 70%),"
        " radial-gradient(ellipse at 100% 110%, {glow}, {page} 55%)",
    ),
    "velvet": Theme(
        "Velvet",
        "Quilted plum and rose gold",
        Ground.of("#130719", "#421650"),
        Ground.of("#03191c", "#0b4047"),
        Colour.of("#f7b9a0"),
        Colour.of("#7b2a8c"),
        "radial-gradient(ellipse at 50% 45%, {glow}, {clear} 72%),"
        " repeating-linear-gradient(55deg, {faint} 0, {faint} 0.12em, {clear} 0.16em, {clear} 2.6em),"
        " repeating-linear-gradient(-55deg, {faint} 0, {faint} 0.12em, {clear} 0.16em, {clear} 2.6em), {page}",
    ),
    "onyx": Theme(
        "Onyx",
        "Black, with rings of champagne",
        Ground.of("#060606", "#332b1c"),
        Ground.of("#07142a", "#17386a"),
        Colour.of("#f0d79b"),
        Colour.of("#70551a"),
        "repeating-radial-gradient(circle at 50% 125%, {clear} 0, {clear} 2.2em, {faint} 4.4em, {clear} 4.45em),"
        " radial-gradient(ellipse at 50% 115%, {glow}, {page} 70%)",
    ),
    "daylight": Theme(
        "Daylight",
        "Cream and green, for a bright room",
        Ground.of("#efe6d0", "#fffdf7"),
        Ground.of("#b9dbf5", "#eaf5ff"),
        Colour.of("#74d6a6"),
        Colour.of("#0b5c41"),
        "radial-gradient(ellipse at 50% 40%, {glow} 25%, {clear} 80%),"
        " repeating-linear-gradient(90deg, {faint} 0, {faint} 1em, {clear} 1em, {clear} 2em), {page}",
    ),
}
