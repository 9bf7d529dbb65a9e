"""The director's Look page."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from tournaments.looks import palette
from tournaments.looks.choices import Choices
from tournaments.looks.colours import Colour
from tournaments.looks.pictures import limits
from tournaments.looks.screens.players import brand
from tournaments.looks.screens.television import Dress, dress
from tournaments.looks.selectors import looks
from tournaments.looks.themes import THEMES
from tournaments.models import Venue
from tournaments.tokens import fingerprint


class Swatch(NamedTuple):
    key: str
    name: str
    about: str
    style: str


class Fill(NamedTuple):
    """A button that fills the whole form in."""

    label: str
    values: str  # as JSON


@dataclass(frozen=True)
class Tried:
    """What some choices come to."""

    dress: Dress
    accent: str  # where each colour picker starts
    page: str
    accent_note: str
    page_note: str
    logo_note: str
    background_note: str


class LookPage(TypedDict):
    values: dict[str, str]
    seen: str
    tried: Tried
    themes: list[Swatch]
    fills: list[Fill]
    accept: str
    most_bytes: int
    too_large: str
    picture_limits: str


def page(venue: Venue, others: Iterable[Venue]) -> LookPage:
    """`others` are the venues whose look can be copied."""
    choices = looks.of_venue(venue.pk)
    theirs = ((other.name, looks.of_venue(other.pk)) for other in others)
    copies = [Fill(f"Copy {name}", json.dumps(_values(look))) for name, look in theirs if look != Choices()]
    return LookPage(
        values=_values(choices),
        seen=fingerprint(choices),
        tried=tried(choices),
        themes=[Swatch(key, theme.name, theme.about, dress(Choices(key)).style) for key, theme in THEMES.items()],
        fills=[*copies, Fill("Back to the default look", json.dumps(_values(Choices())))],
        accept=limits.ACCEPT,
        most_bytes=limits.MOST_BYTES,
        too_large=limits.TOO_LARGE,
        picture_limits=limits.IN_WORDS,
    )


def _values(choices: Choices) -> dict[str, str]:
    logo, background = (picture.code if picture else "" for picture in (choices.logo, choices.background))
    return {
        "theme": choices.theme,
        "accent": choices.accent,
        "page": choices.page,
        "logo": logo,
        "background": background,
    }


def tried(choices: Choices) -> Tried:
    colours = palette.of(choices)
    has_plate = choices.logo and choices.logo.plate(on_dark=colours.is_dark)
    veiled = "dimmed" if colours.is_dark else "paled"
    return Tried(
        dress=dress(choices),
        accent=choices.accent or str(colours.tokens["accent"]),
        page=choices.page or str(colours.level.page),
        accent_note=_accent_note(choices, colours.tokens["accent"]) if choices.accent else "",
        page_note=_page_note(Colour.of(choices.page), colours.level.page) if choices.page else "",
        logo_note="It would be lost on this background, so it has a plate behind it." if has_plate else "",
        background_note=f"It is {veiled} just enough for everything on it to be read." if colours.scrim else "",
    )


def _accent_note(choices: Choices, used: Colour) -> str:
    chosen, phones = Colour.of(choices.accent), brand(choices)
    said = [f"{_moved(chosen, used)} on televisions, so that it can be read."] if used != chosen else []
    if phones.on_dark != chosen:
        said.append("Dark phones get a lighter shade.")
    if phones.on_light != chosen:
        said.append("Light phones and paper get a darker shade.")
    if used.is_red:
        said.append("Banners do not take it, since a red one means a pause or no connection.")
    return " ".join(said)


def _page_note(chosen: Colour, used: Colour) -> str:
    why = "the red of a pause stands out" if chosen.is_red else "text can be read on it"
    return f"{_moved(chosen, used)}, so that {why}." if used != chosen else ""


def _moved(chosen: Colour, used: Colour) -> str:
    return f"{'Lightened' if used.luminance > chosen.luminance else 'Darkened'} to {used}"
