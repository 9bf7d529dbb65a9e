"""A program's write runs the very work that a screen's tap does, once for each `Idempotency-Key`."""

import hmac
import json
from collections.abc import Callable

from django.http import HttpRequest
from ninja import HeaderEx, P

from tables.api import access
from tables.api.bodies import Write
from tables.api.problems import Refused
from tables.core.views.common import tap_of
from tournaments.core.change import Ask, Outcome
from tournaments.core.inputs.common import Remedies
from tournaments.models import Event, Power, Staff

DEVICE = "API"
_ABOUT_KEYS = "Any text that is new for each change, such as a UUID. A request that repeats it acts only once."
Key = HeaderEx[str | None, P(alias="Idempotency-Key", max_length=255, description=_ABOUT_KEYS)]


def ask(request: HttpRequest, staff: Staff, key: str | None, sent: Write) -> Ask:
    """Each token has keys of its own, so one program can neither block nor read another's."""
    given = sent.model_dump(mode="json", exclude_unset=True)
    return Ask(
        staff,
        DEVICE,
        key=_sealed(request, key) if key else "",
        asked=_sealed(request, [request.method, request.path, given])[:16],
        is_floor=Power.FLOOR in staff.powers,
        **Remedies.read(given).model_dump(),
    )


def _sealed(request: HttpRequest, sent: object) -> str:
    """Under the token, which is stored nowhere. A plain hash would confirm a guess at an erased player's name."""
    token = request.headers["Authorization"].split()[-1]
    return hmac.new(token.encode(), json.dumps(sent, sort_keys=True).encode(), "sha256").hexdigest()


def done(outcome: Outcome) -> Outcome:
    if not outcome.ok:
        raise Refused(outcome)
    return outcome


def tap(
    request: HttpRequest, view: Callable[..., object], code: str, key: str | None, sent: Write, **in_path: object
) -> tuple[Event, Outcome]:
    """Does what that `event_tap` does, for the same roles. `in_path` has the values that the address gave."""
    same = tap_of(view)
    event, staff = access.event_for(request, code, same.power)
    values = sent.model_dump(mode="json") | in_path
    return event, done(same.run(ask(request, staff, key, sent), event, values))
