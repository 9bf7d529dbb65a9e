"""The values of the public pages that hold a schedule or a draw."""

from tables.live.pages import Live
from tournaments.models import Event, Festival, Venue


class SchedulePage(Live):
    venue: Venue
    name: str
    address: str
    part_of: list[Festival]


class DrawPage(Live):
    venue: Venue
    event: Event
