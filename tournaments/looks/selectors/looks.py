"""Reading what a house has chosen."""

from rules_engine.errors import Refusal
from tournaments.looks.choices import Background, Choices, Logo
from tournaments.models import Look, Picture, Venue, sql

_WITH_LOGO = """
    SELECT look.theme, look.accent, look.page, logo.code, logo.width, logo.height, logo.lost_on_dark, logo.lost_on_light
    FROM tournaments_look look LEFT JOIN tournaments_picture logo ON logo.id = look.logo_id WHERE look.venue_id {}
"""
_OF_VENUE = _WITH_LOGO.format("= %s")
_OF_LEAGUE = _WITH_LOGO.format(
    "IN (SELECT venue_id FROM tournaments_league_venues WHERE league_id = %s) ORDER BY look.venue_id LIMIT 1"
)


def of_venue(venue_id: int) -> Choices:
    looks = Look.objects.select_related("logo", "background").defer("logo__content", "background__content")
    look = looks.filter(venue=venue_id).first()
    if look is None:
        return Choices()
    return Choices(look.theme, look.accent, look.page, as_logo(look.logo), as_background(look.background))


def for_players(venue_id: int) -> Choices | None:
    """All but the background picture, in one small query. None for a house that has chosen nothing."""
    return _for_players(_OF_VENUE, venue_id)


def for_league(league_id: int) -> Choices | None:
    """That of the oldest of its venues that has one."""
    return _for_players(_OF_LEAGUE, league_id)


def _for_players(query: str, key: int) -> Choices | None:
    for theme, accent, page, code, *logo in sql.values(query, key):
        return Choices(theme, accent, page, Logo(code, *logo) if code else None)
    return None


def picture(venue: Venue, code: str, purpose: Picture.Purpose) -> Picture | None:
    """One that a form names: the venue's own, a draft, or another venue's in the same organisation."""
    if not code:
        return None
    ours = Picture.objects.filter(venue__organisation=venue.organisation_id, purpose=purpose).defer("content")
    if found := ours.filter(code=code).first():
        return found
    raise Refusal(f"That {purpose} is no longer here. Choose it again.")


def as_logo(row: Picture | None) -> Logo | None:
    return Logo(row.code, row.width, row.height, row.lost_on_dark, row.lost_on_light) if row else None


def as_background(row: Picture | None) -> Background | None:
    return Background(row.code, row.darkest, row.lightest) if row else None
