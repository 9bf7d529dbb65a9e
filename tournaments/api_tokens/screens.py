"""What the tokens' page shows."""

from datetime import datetime
from typing import NamedTuple, TypedDict

from django.db.models import Prefetch

from tournaments.api_tokens import last_use, selectors
from tournaments.core.addresses import API_REFERENCE
from tournaments.models import ApiToken, Role, Staff, Venue
from tournaments.models.api_token import TOKEN_ROLES


class Listed(NamedTuple):
    token: ApiToken
    role: str
    venues: list[str]  # empty in an organisation that has only one
    used_at: datetime | None


class RoleChoice(NamedTuple):
    role: Role
    note: str


class VenueChoice(NamedTuple):
    venue: Venue
    is_this: bool


class Made(NamedTuple):
    name: str
    secret: str
    first_request: str


class TokensPage(TypedDict):
    tokens: list[Listed]
    roles: list[RoleChoice]
    venues: list[VenueChoice]  # empty if there is nothing to choose
    made: Made | None
    reference: str


def tokens_page(venue: Venue, reader: Staff, made: Made | None = None) -> TokensPage:
    rows = Prefetch("staff", Staff.objects.select_related("venue").order_by("venue__name", "pk"))
    tokens = selectors.within_reach(reader).filter(revoked_at=None).select_related("made_by").prefetch_related(rows)
    has_several, directed = venue.organisation.venues.count() > 1, list(selectors.directed_by(reader))
    return TokensPage(
        tokens=[_listed(token, with_venues=has_several) for token in tokens],
        roles=[RoleChoice(Role(role), note) for role, note in TOKEN_ROLES.items()],
        venues=[VenueChoice(one, is_this=one == venue) for one in directed] if len(directed) > 1 else [],
        made=made,
        reference=API_REFERENCE,
    )


def shown_once(secret: str, token: ApiToken, origin: str) -> Made:
    """The double quotes suit Windows' command prompt too."""
    return Made(token.name, secret, f'curl -H "Authorization: Bearer {secret}" {origin}/api/v1/token')


def _listed(token: ApiToken, *, with_venues: bool) -> Listed:
    rows = list(token.staff.all())
    venues = [row.venue.name for row in rows] if with_venues else []
    return Listed(token, rows[0].get_role_display(), venues, last_use.of(token))
