"""Who is in an event."""

from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import StrictBool

from tables.api import access, problems, writing
from tables.api.answers.entry import Entry, of_entries
from tables.api.bodies import Id, Write
from tables.api.paging import Page, Paging
from tables.desk.views import desk
from tournaments.entries.selectors import field
from tournaments.models import Power

router = Router(auth=access.Token(), tags=["Entries"])


class NewEntry(Write):
    name: str = ""
    """Of a new player."""
    player: Id | None = None
    """The id of a known player, in place of a name."""
    paid: StrictBool = False


@router.get("/events/{slug:code}/entries", response=problems.of_read(Page[Entry]), operation_id="list_entries")
def list_entries(request: HttpRequest, code: str, paging: Query[Paging]) -> Page[Entry]:
    """In the order of signing up."""
    event, _ = access.event_for(request, code, Power.WATCH)
    return paging.of_rows(field.entries(event), of_entries)


@router.post("/events/{slug:code}/entries", response=problems.of_write(Entry, 201), operation_id="add_entry")
def add_entry(request: HttpRequest, code: str, sent: NewEntry, key: writing.Key = None) -> Status[Entry]:
    """Does what the desk does for somebody at the door."""
    _, outcome = writing.tap(request, desk.add, code, key, sent)
    assert outcome.logged is not None
    return Status(201, *of_entries(list(outcome.logged.entries.select_related("player"))))
