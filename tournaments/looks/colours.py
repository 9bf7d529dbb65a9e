"""Arithmetic on sRGB colours. Luminance and contrast are as WCAG 2 defines them."""

import colorsys
from collections.abc import Callable, Iterable
from typing import NamedTuple

READABLE = 4.5  # WCAG AA, for text of any size
_STEPS = 200


class Colour(NamedTuple):
    red: int
    green: int
    blue: int

    @classmethod
    def of(cls, code: str) -> "Colour":
        """From `#rrggbb`."""
        return cls(*bytes.fromhex(code[1:]))

    def __str__(self) -> str:
        return f"#{bytes(self).hex()}"

    def with_opacity(self, opacity: float) -> str:
        return f"rgba({self.red}, {self.green}, {self.blue}, {opacity:g})"

    @property
    def luminance(self) -> float:
        return 0.2126 * _linear(self.red) + 0.7152 * _linear(self.green) + 0.0722 * _linear(self.blue)

    @property
    def hue(self) -> float | None:
        """In degrees from red. A grey, or nearly, has none."""
        hue, saturation, _ = colorsys.rgb_to_hsv(*self)
        return hue * 360 if saturation > 0.1 else None

    @property
    def is_red(self) -> bool:
        is_vivid = max(self) > 48 and min(self) < 0.65 * max(self)
        return is_vivid and self.hue is not None and not 22 < self.hue < 335

    def contrast(self, other: "Colour") -> float:
        darker, lighter = sorted((self.luminance, other.luminance))
        return (lighter + 0.05) / (darker + 0.05)

    def mixed(self, other: "Colour", share: float) -> "Colour":
        """As a browser lays `other` over it, with that opacity."""
        return Colour(*(round(ours + (theirs - ours) * share) for ours, theirs in zip(self, other, strict=True)))

    def moved(self, end: "Colour", until: Callable[["Colour"], bool]) -> "Colour":
        """Lightened towards white or darkened towards black, in its own hue, and no further than need be."""
        hue, start, saturation = colorsys.rgb_to_hls(*(part / 255 for part in self))
        for step in range(_STEPS):
            lightness = start + (end.red / 255 - start) * step / _STEPS
            tried = Colour(*(round(part * 255) for part in colorsys.hls_to_rgb(hue, lightness, saturation)))
            if until(tried):
                return tried
        return end

    def readable_on(self, surfaces: Iterable["Colour"], end: "Colour", contrast: float = READABLE) -> "Colour":
        """It comes to lie between all of the surfaces and `end`, which is white or black."""
        nearest = min(surfaces, key=end.contrast)
        return self.moved(end, lambda ink: end.contrast(ink) * contrast <= end.contrast(nearest))


BLACK, WHITE = Colour(0, 0, 0), Colour(255, 255, 255)


def hardest_blend(colours: Iterable[Colour], ink: Colour) -> Colour:
    """No gradient among these comes nearer to `ink`, which is white or black, than this does."""
    return Colour(*map(max if ink == WHITE else min, zip(*colours, strict=True)))


def lettering_on(fill: Colour) -> Colour:
    end = max((BLACK, WHITE), key=fill.contrast)
    return WHITE if end == WHITE else fill.mixed(BLACK, 0.88).readable_on([fill], BLACK)


def _linear(part: int) -> float:
    share = part / 255
    return share / 12.92 if share <= 0.04045 else float(((share + 0.055) / 1.055) ** 2.4)
