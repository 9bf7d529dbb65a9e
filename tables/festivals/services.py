"""Making, changing and deleting a festival. None of it alters an event."""

from collections.abc import Collection

from rules_engine.errors import Refusal
from tables.festivals.inputs import MAX_DESCRIPTION
from tournaments.core.change import Change
from tournaments.core.names import visible
from tournaments.events.selectors import events
from tournaments.models import Action, Festival

MOST_EVENTS = 200


def save(change: Change, festival_id: int | None, name: str, description: str, event_ids: Collection[int]) -> str:
    """With no id, it makes a new one."""
    festival = _find(change, festival_id) if festival_id is not None else Festival(venue=change.venue)
    if len(description.replace("\r\n", "\n")) > MAX_DESCRIPTION:
        raise Refusal(f"The description can have at most {MAX_DESCRIPTION:,} characters.")
    festival.name, festival.description = visible(name), "\n".join(map(visible, description.splitlines())).strip()
    if not festival.name:
        raise Refusal("Give the festival a name.")
    if len(chosen := set(event_ids)) > MOST_EVENTS:
        raise Refusal(f"A festival can have at most {MOST_EVENTS} events.")
    if events.tournaments(change.venue).filter(pk__in=chosen).count() < len(chosen):
        raise Refusal("One of those events is not a tournament at this venue. Reload the page, and choose again.")
    festival.save()
    festival.events.set(chosen)
    change.log(Action.FESTIVAL_SAVED, festival=festival.pk)
    return "Saved. The public page follows at once."


def delete(change: Change, festival_id: int) -> str:
    if festival := change.venue.festivals.filter(pk=festival_id).first():
        festival.delete()
        change.log(Action.FESTIVAL_DELETED, festival=festival_id)
    return "The festival is deleted. Its events are as they were."


def _find(change: Change, festival_id: int) -> Festival:
    if (festival := change.venue.festivals.filter(pk=festival_id).first()) is None:
        raise Refusal("That festival has been deleted.")
    return festival
