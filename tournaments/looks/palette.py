"""Every colour of a television, worked out from the house's choices so that each ink is readable on each surface."""

from dataclasses import dataclass
from typing import NamedTuple

from tournaments.looks.choices import Background, Choices
from tournaments.looks.colours import BLACK, WHITE, Colour, hardest_blend, lettering_on
from tournaments.looks.themes import THEMES, Ground

_ALARM = Colour.of("#c62f24")  # the red of a pause, in every theme
BREAK_OPACITY = 0.8  # of a break's colour over a picture
_LEAST_SCRIM = 30  # per cent
_INK_CONTRAST = 4.6  # a little over AA, for a browser's rounding and dithering
_TEXT_CONTRAST = 7.0
_EDGE_CONTRAST = 3.0
_BLUES = (185, 275)  # hues


class _Scheme(NamedTuple):
    ink: Colour  # white or black
    opposite: Colour
    page_contrast: float  # the least between `ink` and the page
    picture_contrast: float  # and between it and any part of a picture under its scrim
    blue_break: Ground
    other_break: Ground
    signals: dict[str, tuple[str, str]]  # the ink and the wash of each


_DARK = _Scheme(
    WHITE,
    BLACK,
    10.0,
    8.0,
    Ground.of("#0c2a58", "#143c74"),
    Ground.of("#0a3020", "#10432d"),
    {"good": ("#74d6a6", "#12301f"), "warn": ("#f2c467", "#33280e"), "bad": ("#ff9d92", "#3b1815")},
)
_LIGHT = _Scheme(
    BLACK,
    WHITE,
    12.0,
    11.0,
    Ground.of("#a9d3f5", "#d5eaff"),
    Ground.of("#f5d98f", "#fff0c4"),
    {"good": ("#12664a", "#dff2e7"), "warn": ("#7a5200", "#fdf2d6"), "bad": ("#ad2418", "#fde7e3")},
)


class Scrim(NamedTuple):
    """What lies over a background picture."""

    colour: Colour
    opacity: float
    hardest: Colour  # to read on, of all that shows through


@dataclass(frozen=True)
class Palette:
    is_dark: bool
    level: Ground
    in_break: Ground
    scrim: Scrim | None
    tokens: dict[str, Colour]  # by their names in `static/css/tokens.css` and `television/frame.css`


def of(choices: Choices) -> Palette:
    theme = THEMES[choices.theme]
    scheme = _scheme(Colour.of(choices.page) if choices.page else theme.level.page)
    level, in_break = _own_grounds(Colour.of(choices.page), scheme) if choices.page else (theme.level, theme.in_break)
    ink, page = scheme.ink, level.page

    surfaces = {"page": page, "card": page.mixed(WHITE, 0.04 if scheme is _DARK else 0.7)}
    surfaces["raised"] = page.mixed(ink, 0.08 if scheme is _DARK else 0.06)
    surfaces |= {f"{name}-wash": Colour.of(wash) for name, (_, wash) in scheme.signals.items()}
    behind = [*surfaces.values(), hardest_blend(level, ink), hardest_blend(in_break, ink)]
    if scrim := _scrim(choices.background, page, scheme) if choices.background else None:
        behind += [scrim.hardest, scrim.hardest.mixed(hardest_blend(in_break, ink), BREAK_OPACITY)]

    usual_accent = theme.accent_on_dark if scheme is _DARK else theme.accent_on_light
    tint = level.glow if scheme is _DARK else page
    inks = {
        "text": tint.mixed(ink, 0.93).readable_on(behind, ink, _TEXT_CONTRAST),
        "muted": tint.mixed(ink, 0.66),
        "accent": Colour.of(choices.accent) if choices.accent else usual_accent,
        **{name: Colour.of(colour) for name, (colour, _) in scheme.signals.items()},
    }
    inks = {name: colour.readable_on(behind, ink, _INK_CONTRAST) for name, colour in inks.items()}
    banner = inks["text"] if inks["accent"].is_red else inks["accent"]  # a red banner means trouble, and nothing else
    others = {
        "line": tint.mixed(ink, 0.16),
        "edge": tint.mixed(ink, 0.4).readable_on(behind, ink, _EDGE_CONTRAST),
        "on-accent": lettering_on(inks["accent"]),
        "banner": banner,
        "on-banner": lettering_on(banner),
    }
    return Palette(scheme is _DARK, level, in_break, scrim, surfaces | inks | others)


def _scheme(page: Colour) -> _Scheme:
    return _DARK if page.luminance < 0.3 else _LIGHT


def _own_grounds(chosen: Colour, scheme: _Scheme) -> tuple[Ground, Ground]:
    def will_do(page: Colour) -> bool:
        hides_a_pause = chosen.is_red and page.contrast(_ALARM) < _EDGE_CONTRAST
        return scheme.ink.contrast(page) >= scheme.page_contrast and not hides_a_pause

    page = chosen.moved(scheme.opposite, will_do)
    # The glow is away from the ink wherever there is room for that, so the chosen colour is the hardest to read on.
    if scheme is _LIGHT:
        level = Ground(page, page.mixed(WHITE, 0.55))
    elif page.luminance > 0.012:
        level = Ground(page, page.mixed(BLACK, 0.4))
    else:
        level = Ground(page, page.mixed(WHITE, 0.07))
    is_blue = page.hue is not None and _BLUES[0] < page.hue < _BLUES[1]
    return level, scheme.other_break if is_blue else scheme.blue_break


def _scrim(picture: Background, page: Colour, scheme: _Scheme) -> Scrim:
    """The thinnest that will do. The page counts too, since it shows where a picture is transparent or has not come."""
    colour = page.mixed(scheme.opposite, 0.6)
    bare = hardest_blend([Colour.of(picture.darkest), Colour.of(picture.lightest), page], scheme.ink)
    scrims = (Scrim(colour, share / 100, bare.mixed(colour, share / 100)) for share in range(_LEAST_SCRIM, 101))
    return next(scrim for scrim in scrims if scheme.ink.contrast(scrim.hardest) >= scheme.picture_contrast)
