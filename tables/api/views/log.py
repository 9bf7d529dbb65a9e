"""What has happened in an event, and taking it back."""

from functools import partial

from django.http import Http404, HttpRequest
from ninja import Query, Router
from pydantic import Field

from tables.api import access, problems, running
from tables.api.answers.floor import FloorResult
from tables.api.answers.log import LogLine, of_rows
from tables.api.event_bodies import ApprovedWrite
from tables.api.paging import Page, Paging
from tables.api.writing import Key
from tables.desk.views import desk
from tables.history.selectors import log
from tournaments.core.kinds import Kind
from tournaments.core.whole_numbers import MAX_ID
from tournaments.models import Power

router = Router(auth=access.Token(), tags=["Log"])
_UNAPPROVED = ApprovedWrite()


class WhichLines(Paging):
    after: int = Field(0, ge=0, le=MAX_ID, description="Only the lines that are newer than the one with this id.")


@router.get("/events/{slug:code}/log", response=problems.of_read(Page[LogLine]), operation_id="list_log")
def list_log(request: HttpRequest, code: str, which: Query[WhichLines]) -> Page[LogLine]:
    """Newest first. A cash game has a log too."""
    event, staff = access.event_for(request, code, Power.WATCH, Kind.EITHER)
    return which.of_rows(log.newest_first(event).filter(pk__gt=which.after), partial(of_rows, event, staff))


@router.post("/events/{slug:code}/log/{int:line}/undo", response=running.ANSWERS, operation_id="undo")
def undo(request: HttpRequest, code: str, line: int, sent: ApprovedWrite = _UNAPPROVED, key: Key = None) -> FloorResult:
    """Takes back a line of the log with all that it caused, unless something later depends on it.

    A desk's token can undo only what the desk does. Undoing the finish reopens the event.
    """
    event, _ = access.event_for(request, code, Power.DESK)
    if not log.with_earlier_days(event).filter(pk=line).exists():
        raise Http404("That line is not in this event's log.")
    return running.tap(request, desk.take_back, code, key, sent, log=line)
