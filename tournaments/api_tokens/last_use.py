"""When each token was last used. A request only notes it in memory, so that a read never waits for a writer."""

from datetime import datetime

from django.db.models import Q

from tournaments.core.change import writing
from tournaments.models import ApiToken

_noted: dict[str, datetime] = {}  # by the token's digest


def note(token: ApiToken, now: datetime) -> None:
    _noted[token.token_digest] = now


def of(token: ApiToken) -> datetime | None:
    """What another web process has noted is up to a minute behind."""
    return max(filter(None, (token.used_at, _noted.get(token.token_digest))), default=None)


def store() -> None:
    """Each web process does this once a minute. A time that could not be stored is kept for the next round."""
    for token_digest, used_at in _noted.copy().items():
        earlier = ApiToken.objects.filter(Q(used_at=None) | Q(used_at__lt=used_at), token_digest=token_digest)
        with writing():
            earlier.update(used_at=used_at)
        if _noted.get(token_digest) == used_at:
            _noted.pop(token_digest, None)
