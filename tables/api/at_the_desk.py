"""What the desk's and the cage's addresses and bodies share."""

from typing import Annotated, Literal

from django.http import Http404, HttpRequest
from pydantic import Field, StrictBool

from rules_engine.errors import Code, Refusal
from tables.api import access
from tables.api.bodies import Write
from tournaments.core.kinds import Kind
from tournaments.core.names import MAX_NAME
from tournaments.core.whole_numbers import MAX_ID
from tournaments.models import Entry, Event, Power, Staff

Name = Annotated[str, Field(max_length=MAX_NAME)]


class Taking(Write):
    paid_by: Literal["cash", "card", "transfer"] = "cash"
    """How any money that this takes was handed over. The venue must take money in that way."""


class DoorWord(Write):
    checked: StrictBool = False
    """Somebody has checked what the house's door asks, such as the player's age. It is the remedy `check`.
    Where a barred player has the same name, it needs `sure` too."""
    member: StrictBool = False
    """The player is a member. With `checked`, it is the remedy `member`."""
    host: Name = ""
    """In place of `member`, the name of the member whose guest the player is."""


class Vouching(DoorWord, Taking):
    pass


def event_of_entry(
    request: HttpRequest, code: str, entry_id: int, power: Power, kind: Kind = Kind.TOURNAMENT
) -> tuple[Event, Staff]:
    """The event that has the entry now. Any day of its tournament finds it, so an address outlasts a day's opening."""
    event, staff = access.event_for(request, code, power, kind)
    entry = Entry.objects.filter(pk=min(entry_id, MAX_ID)).select_related("event").first()
    if entry and entry.event_id == event.pk:
        return event, staff
    if entry and event.tournament_id and entry.event.tournament_id == event.tournament_id:
        return access.event_for(request, entry.event.code, power, kind)
    raise Http404("That entry is not in this event.")


def require_at_most_one(**given: object) -> None:
    """Of fields that contradict each other, none of which may be passed over in silence."""
    if len(named := [name for name, value in given.items() if value]) > 1:
        raise Refusal(f"Send only one of {' and '.join(named)}.", code=Code.CONFLICTING_FIELDS)
