"""An entry's place and the door's doubt about it, for the pages that list entries."""

from django.utils import timezone

from tournaments.core.filters import ordinal
from tournaments.entries.selectors import door
from tournaments.entries.selectors.field import Result
from tournaments.models import Entry, Event


def place(result: Result) -> str:
    return "=" * result.tied + ordinal(result.place)


def doubt_in(entry: Entry, event: Event) -> str:
    if event.is_over or entry.status not in Entry.LIVE:
        return ""
    return door.doubt_about(event, entry, timezone.now()) or ""


FILTERS = (place, doubt_in)
