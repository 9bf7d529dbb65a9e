"""Making the tokens that other programs sign in with."""

from collections.abc import Iterable

from tournaments.core.change import Change
from tournaments.core.names import clean_name
from tournaments.models import ApiToken, Role, Staff, Venue
from tournaments.tokens import digest, new_token

PREFIX = "fc_"  # so that whoever finds one knows what it opens
ROLES = (Role.DIRECTOR, Role.HOST, Role.FLOOR, Role.DESK, Role.OBSERVER)


def issue(change: Change, typed_name: str, role: Role, venues: Iterable[Venue]) -> str:
    """Returns the token, which is stored only as a digest."""
    name, secret = clean_name(typed_name), PREFIX + new_token()
    token = ApiToken.objects.create(
        organisation_id=change.venue.organisation_id, name=name, token_digest=digest(secret), created_at=change.now
    )
    for venue in venues:
        Staff.objects.create(venue=venue, token=token, name=name, role=role, active=False)
    return secret
