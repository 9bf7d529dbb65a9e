"""A look as a television takes it: CSS variables for its body."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from tournaments.looks import palette
from tournaments.looks.choices import Choices, Logo
from tournaments.looks.palette import BREAK_OPACITY, Palette
from tournaments.looks.themes import THEMES

_LOGO_AREA, _LOGO_WIDTH, _LOGO_HEIGHT = 170, 34, 12  # in rems: wide and tall logos look as large as each other
_NARROW_WIDTH = 20  # in a portrait screen, or beside other tiles
_HEIGHT_IN_TILE = 5.4
_PLATE_PADDING = 0.7


@dataclass(frozen=True)
class Dress:
    theme: str
    style: str
    logo: str  # addresses
    background: str


@lru_cache(maxsize=64)
def dress(choices: Choices) -> Dress:
    colours = palette.of(choices)
    variables = {**colours.tokens, **_backdrops(choices, colours)}
    if choices.logo:
        variables |= _logo(choices.logo, colours)
    logo, background = (picture.address if picture else "" for picture in (choices.logo, choices.background))
    return Dress(choices.theme, as_style(variables), logo, background)


def as_style(variables: Mapping[str, object]) -> str:
    return "; ".join(f"--{name}: {value}" for name, value in variables.items())


def _backdrops(choices: Choices, colours: Palette) -> dict[str, str]:
    theme = THEMES[choices.theme]
    if not (choices.background and colours.scrim):
        return {"backdrop": theme.backdrop(colours.level), "break-backdrop": theme.backdrop(colours.in_break)}
    scrim = colours.scrim.colour.with_opacity(colours.scrim.opacity)
    edge, middle = (colour.with_opacity(BREAK_OPACITY) for colour in colours.in_break)
    return {
        "background": f"url({choices.background.address})",
        "backdrop": f"linear-gradient({scrim}, {scrim}), var(--background) center / cover no-repeat var(--page)",
        "break-backdrop": f"radial-gradient(ellipse at 50% 40%, {middle}, {edge})",
    }


def _logo(logo: Logo, colours: Palette) -> dict[str, str]:
    shape, plate = logo.width / logo.height, logo.plate(on_dark=colours.is_dark)
    padding = _PLATE_PADDING if plate else 0
    height = min((_LOGO_AREA / shape) ** 0.5, _LOGO_HEIGHT - 2 * padding, _LOGO_WIDTH / shape)
    narrowed = min(1, _NARROW_WIDTH / (height * shape))
    return {
        "logo": f"url({logo.address})",
        "logo-display": "block",
        "logo-width": f"{height * shape:.2f}rem",
        "logo-height": f"{height:.2f}rem",
        "logo-narrowed": f"{narrowed:.2f}",
        "logo-in-tile": f"{min(narrowed, (_HEIGHT_IN_TILE - 2 * padding) / height):.2f}",
        "logo-plate": plate or "transparent",
        "logo-padding": f"{padding}rem",
    }
