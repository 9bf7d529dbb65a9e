"""Which program is asking, and what it may do. What its token does not reach is not there, as far as it is told."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.utils import timezone
from ninja.security import HttpBearer

from tables.api.problems import TooOften
from tournaments.api_tokens import last_use
from tournaments.core import access, throttle
from tournaments.core.kinds import Kind
from tournaments.models import ApiToken, Event, Power, Staff, Venue
from tournaments.tokens import digest


class Token(HttpBearer):
    """Only the header counts. A browser's cookies open nothing here."""

    def authenticate(self, request: HttpRequest, token: str) -> ApiToken | None:
        found = ApiToken.objects.filter(token_digest=digest(token.strip()), revoked_at=None).first()
        if found is None:
            count_stranger(request)
            return None
        last_use.note(found, timezone.now())
        if wait := throttle.API_TOKEN.take(found.pk):
            raise TooOften("This token has made too many requests", wait)
        return found


def count_stranger(request: HttpRequest) -> None:
    if wait := throttle.API_FROM.take(throttle.address(request)):
        raise TooOften("Too many requests have come from this address", wait)


def token_of(request: HttpRequest) -> ApiToken:
    token: ApiToken = request.auth  # type: ignore[attr-defined]
    return token


def staff_at(request: HttpRequest, venue: Venue, power: Power) -> Staff:
    staff = token_of(request).staff.filter(venue=venue).first()
    if staff is None:
        raise Http404
    if power not in staff.powers:
        raise PermissionDenied(f"This token's role is {staff.role}, so it is not allowed to {power}.")
    return staff


def venue_for(request: HttpRequest, code: str, power: Power) -> tuple[Venue, Staff]:
    venue = access.public_venue(code)
    return venue, staff_at(request, venue, power)


def event_for(request: HttpRequest, code: str, power: Power, kind: Kind = Kind.TOURNAMENT) -> tuple[Event, Staff]:
    event = access.public_event(code, Kind.EITHER)
    staff = staff_at(request, event.venue, power)
    return kind.require(event), staff
