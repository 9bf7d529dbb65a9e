"""What the Look page sends."""

import re
from typing import Annotated

from pydantic import BeforeValidator, ValidationInfo

from rules_engine.errors import Refusal
from tournaments.core.inputs.base import Input
from tournaments.core.inputs.values import Text, as_text
from tournaments.looks.themes import THEMES
from tournaments.models import Picture

_COLOUR = re.compile(r"#?\s*([0-9a-f]{3}|[0-9a-f]{6})")
_COLOUR_NAMES = {"accent": "accent", "page": "background"}


def _theme(value: object, info: ValidationInfo) -> str:
    if (key := as_text(value, info)) not in THEMES:
        raise Refusal(f"The theme must be one of: {', '.join(THEMES)}.")
    return key


def _colour(value: object, info: ValidationInfo) -> str:
    if not (typed := as_text(value, info).lower()):
        return ""
    if not (found := _COLOUR.fullmatch(typed)):
        what = _COLOUR_NAMES[str(info.field_name)]
        raise Refusal(f"Pick the {what} colour, or type its code, like #1a6b4f. Leave it empty for the theme's.")
    return "#" + "".join(digit * (6 // len(found[1])) for digit in found[1])


def _purpose(value: object, info: ValidationInfo) -> str:
    if (purpose := as_text(value, info)) not in (Picture.Purpose.LOGO, Picture.Purpose.BACKGROUND):
        raise Refusal("The purpose must be one of: logo, background.")
    return purpose


class Chosen(Input):
    theme: Annotated[str, BeforeValidator(_theme)]
    accent: Annotated[str, BeforeValidator(_colour)]
    page: Annotated[str, BeforeValidator(_colour)]
    logo: Text  # the codes of pictures
    background: Text


class Uploaded(Input):
    """The file itself is `picture`."""

    purpose: Annotated[Picture.Purpose, BeforeValidator(_purpose)]
