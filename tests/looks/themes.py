"""Setting a house's look, for any test. `THEMES` has the themes by their keys."""

from tests.looks.samples import stored
from tournaments.core.change import Ask, change_venue
from tournaments.looks.choices import Choices
from tournaments.looks.screens.television import dress
from tournaments.looks.selectors.looks import as_background, as_logo
from tournaments.looks.services import looks
from tournaments.looks.themes import DEFAULT, THEMES

__all__ = ["THEMES", "set_look", "wear"]


def set_look(venue, theme=DEFAULT, *, accent="", page="", logo=None, background=None):
    """As the director's Save does. A picture is a file's bytes, such as `samples.logo()`."""
    logo, background = logo and stored(venue, logo), background and stored(venue, background, "background")
    choices = Choices(theme, accent, page, as_logo(logo), as_background(background))
    assert change_venue(Ask(), venue.pk, lambda change: looks.choose(change, choices)).ok
    return choices


def wear(television, theme):
    """Puts an open page into a theme, with no database."""
    television.evaluate("style => { document.body.style.cssText = style }", dress(Choices(theme)).style)
