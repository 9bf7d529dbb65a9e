"""What a token is, and what it can choose from at its venues."""

from collections.abc import Mapping

from rules_engine.rules.rulebook import Preset
from tables.api.answers.base import Shape
from tables.api.answers.event import Named
from tournaments import models
from tournaments.money.cents import to_cents


class TokenVenue(Shape):
    code: str
    name: str
    time_zone: str
    currency: str
    leagues: tuple[Named, ...]
    """Those that its events can count towards."""


class Token(Shape):
    name: str
    """The log gives this for whatever the token does."""
    role: str
    """`director`, `host`, `floor`, `desk` or `observer`."""
    venues: tuple[TokenVenue, ...]


class Rulebook(Shape):
    """What a new event starts from. Money is in whole cents of the venue's currency."""

    key: str
    """A new event names this as its `rulebook`."""
    title: str
    summary: str
    is_preset: bool
    """It comes with Floorcall, and is not one of the house's own."""
    is_default: bool
    """A new event that names no rulebook gets this one."""
    capacity: int
    table_size: int
    starting_stack: int
    buy_in: int
    """The part of the price that goes to the prize pool."""
    rebuy: int | None
    """The same for a rebuy, or null if it has none."""


def of_token(token: models.ApiToken) -> Token:
    rows = list(token.staff.select_related("venue").prefetch_related("venue__leagues").order_by("venue"))
    return Token(name=token.name, role=rows[0].role, venues=tuple(_venue(row.venue) for row in rows))


def _venue(venue: models.Venue) -> TokenVenue:
    leagues = sorted(venue.leagues.all(), key=lambda league: league.pk)
    return TokenVenue(
        code=venue.code,
        name=venue.name,
        time_zone=venue.time_zone,
        currency=venue.currency,
        leagues=tuple(Named(code=league.code, name=league.name) for league in leagues),
    )


def of_rulebooks(presets: Mapping[str, Preset], usual: str, currency: str) -> list[Rulebook]:
    return [
        Rulebook(
            key=key,
            title=one.title,
            summary=one.summary,
            is_preset=not key.isdecimal(),
            is_default=key == usual,
            capacity=one.event.capacity,
            table_size=one.event.table_size,
            starting_stack=one.event.starting_stack,
            buy_in=to_cents(one.event.buy_in, currency),
            rebuy=to_cents(one.event.offers.rebuy.pool, currency) if one.event.offers.rebuy.chips else None,
        )
        for key, one in presets.items()
    ]
