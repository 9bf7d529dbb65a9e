"""The door's doubt about an entry, for staff's lists."""

from django import template
from django.utils import timezone

from tournaments.entries.selectors import door
from tournaments.models import Entry, Event

register = template.Library()


@register.filter
def doubt_in(entry: Entry, event: Event) -> str:
    if event.is_over or entry.status not in Entry.LIVE:
        return ""
    return door.doubt_about(event, entry, timezone.now()) or ""
