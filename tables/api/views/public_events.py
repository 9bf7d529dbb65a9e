"""What anybody may read of one event."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from tables.api import polling, problems
from tables.api.answers import event
from tables.live.store import Reader
from tournaments.core import access
from tournaments.core.kinds import Kind

router = Router(tags=["Public"])


def _event(read: Reader, code: str) -> event.Event:
    return event.project(read, access.public_event(code, Kind.EITHER).pk)


@router.get("/events/{slug:code}", response=problems.of_public(event.Event), operation_id="get_event")
def get_event(request: HttpRequest, code: str) -> HttpResponse:
    """What the lobby shows."""
    return polling.one(request, _event, code)
