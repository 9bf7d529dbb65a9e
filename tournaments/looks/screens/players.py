"""A look as players' pages and paper take it. They keep their own light or dark surfaces, and change their accent."""

from dataclasses import dataclass
from functools import lru_cache

from tournaments.looks import palette
from tournaments.looks.choices import Choices, Logo
from tournaments.looks.colours import BLACK, WHITE, Colour, lettering_on
from tournaments.looks.screens.television import as_style
from tournaments.looks.themes import THEMES

# Of the surfaces in `static/css/tokens.css`, the hardest to read on.
_ON_DARK, _ON_LIGHT = Colour.of("#12301f"), Colour.of("#fde7e3")
_CONTRAST = 4.7


@dataclass(frozen=True)
class Brand:
    style: str  # variables for `static/css/brand.css`
    on_dark: Colour  # the accents
    on_light: Colour
    logo: Logo | None


@lru_cache(maxsize=64)
def brand(choices: Choices) -> Brand:
    theme, television = THEMES[choices.theme], palette.of(choices)
    own = Colour.of(choices.accent) if choices.accent else None
    on_dark = (own or theme.accent_on_dark).readable_on([_ON_DARK], WHITE, _CONTRAST)
    on_light = (own or theme.accent_on_light).readable_on([_ON_LIGHT], BLACK, _CONTRAST)
    variables: dict[str, object] = {
        "dark-accent": on_dark,
        "dark-on-accent": lettering_on(on_dark),
        "light-accent": on_light,
        "light-on-accent": lettering_on(on_light),
        "band": television.level.page if choices.page else television.level.glow,
        "band-line": own or television.tokens["accent"],
    }
    if choices.logo:
        variables |= _plates(choices.logo, television.is_dark)
    return Brand(as_style(variables), on_dark, on_light, choices.logo)


def _plates(logo: Logo, band_is_dark: bool) -> dict[str, str]:
    places = {"dark-plate": True, "light-plate": False, "band-plate": band_is_dark}
    return {name: logo.plate(on_dark=is_dark) or "transparent" for name, is_dark in places.items()}
