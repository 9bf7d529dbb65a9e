"""One event in a half or a quarter of a television."""

from dataclasses import dataclass, replace

from tables.displays.screens import words
from tables.displays.selectors import listing
from tables.live import states
from tables.live.store import Reader


@dataclass(frozen=True)
class SmallClock:
    name: str
    is_running: bool = False
    title: str = ""
    figures: tuple[tuple[str, str], ...] = ()


def project(read: Reader, event_id: int) -> SmallClock:
    event, field = read(listing.listing, event_id), read(states.summary, event_id)
    shown = SmallClock(event.name)
    if not event.is_running:
        return replace(shown, title=words.availability(event, field))
    figures = (("Players", f"{field.left:,} / {field.entries:,}"), ("Average", f"{field.average_stack:,}"))
    return replace(shown, is_running=True, figures=figures)
