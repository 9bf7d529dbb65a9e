"""Private links: 128 random bits, stored as a digest, and spent by the POST that uses them."""

from datetime import datetime, timedelta

from django.db.models import Q

from rules_engine.errors import Refusal
from tournaments.models import Entry, Link, Staff
from tournaments.tokens import digest, new_token

LIFETIMES = {
    Link.Kind.FIRST_RUN: timedelta(days=7),
    Link.Kind.STAFF: timedelta(days=7),
    Link.Kind.PHONE: timedelta(minutes=15),
}
SPENT = "This link has been used, or has run out. Ask for a new one."


def issue(kind: Link.Kind, now: datetime, *, staff: Staff | None = None, entry: Entry | None = None) -> str:
    """Returns the token. It replaces any earlier link to the same thing."""
    Link.objects.filter(kind=kind, staff=staff, entry=entry).delete()
    token = new_token()
    expires_at = now + LIFETIMES[kind] if kind in LIFETIMES else None
    Link.objects.create(kind=kind, token_digest=digest(token), staff=staff, entry=entry, expires_at=expires_at)
    return token


def find(kind: Link.Kind, token: str, now: datetime) -> Link | None:
    unexpired = Q(expires_at=None) | Q(expires_at__gt=now)
    return Link.objects.filter(unexpired, kind=kind, token_digest=digest(token)).first()


def spend(link: Link) -> None:
    deleted, _ = Link.objects.filter(pk=link.pk).delete()
    if not deleted:
        raise Refusal(SPENT)
