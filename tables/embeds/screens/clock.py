"""The clock, for a website or a stream. It has no announcement, since those are meant for the room."""

from dataclasses import dataclass

from django.urls import reverse

from tables.displays.screens import clock, small_clock, words
from tables.displays.screens.event_list import Message
from tables.displays.screens.small_clock import SmallClock
from tables.displays.selectors import listing
from tables.embeds import selectors
from tables.embeds.inputs import Options
from tables.embeds.screens import schedule
from tables.embeds.screens.frame import Frame
from tables.live import states
from tables.live.store import Reader
from tables.televisions.selectors import following


@dataclass(frozen=True)
class Clock:
    frame: Frame
    event: SmallClock | None = None
    timeline: str = ""  # only while it is being played


def of_event(read: Reader, code: str, options: Options) -> Clock:
    return _clock(read, selectors.event_named(read, code))


def of_venue(read: Reader, code: str, options: Options) -> Clock:
    house = read(states.house, selectors.venue_named(code))
    if night := following.whatever_is_running(read, house.pk):
        return _clock(read, night.pk)
    coming = next((one for one in schedule.ahead(read, house.pk) if not one.has_started), None)
    message = Message("No tournament is being played", f"Next: {coming.name}, {words.start(coming)}" if coming else "")
    return Clock(Frame(house.name, "", reverse("events", args=[code]), "All events", message))


def _clock(read: Reader, event_id: int) -> Clock:
    event, shown = read(listing.listing, event_id), small_clock.project(read, event_id)
    subtitle = " · ".join(filter(None, (event.house.name, shown.aside)))
    frame = Frame(event.name, subtitle, reverse("play", args=[event.code]), "Event page")
    return Clock(frame, shown, "" if shown.card else read(clock.state, event_id).timeline)
