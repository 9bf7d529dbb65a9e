"""How a page's frame asks for its house's look."""

from tournaments.looks.screens.players import Brand, brand
from tournaments.looks.screens.television import Dress, dress
from tournaments.looks.selectors import looks
from tournaments.models import League, Venue


def brand_of(owner: Venue | League) -> Brand | None:
    choices = looks.for_league(owner.pk) if isinstance(owner, League) else looks.for_players(owner.pk)
    return brand(choices) if choices else None


def dress_of(venue: Venue) -> Dress:
    return dress(looks.of_venue(venue.pk))


GLOBALS = (brand_of, dress_of)
