"""What the lobby shows round the clock while the event is being played."""

from dataclasses import dataclass

from tables.displays.screens import clock, lobby_panels
from tables.displays.screens.lobby_panels import Sides
from tables.displays.selectors import lobby, publicity
from tables.displays.selectors.listing import Listing
from tables.live.store import Reader
from tables.messages.selectors import sponsors
from tables.models import Panel
from tournaments.core import topics
from tournaments.core.controls import url
from tournaments.entries.selectors.field import Field


@dataclass(frozen=True)
class Play:
    players: str
    paused: str
    sides: Sides
    standings: str  # their address, if it is a league's night
    sponsors: str  # their topic, if the house has any

    @property
    def has_interlude(self) -> bool:
        """Whether anything takes the place of the panels in a break."""
        return bool(self.standings or self.sponsors)

    @property
    def seats(self) -> object:
        """What the seat list's panel says, if it is shown. People arrive in breaks, so it stays beside an interlude."""
        return dict((*self.sides.left, *self.sides.right)).get(Panel.SEATS)


def project(read: Reader, event: Listing, field: Field) -> Play:
    return Play(
        players=f"{field.left:,} of {field.entries:,} left",
        paused=paused(read, event.pk),
        sides=lobby_panels.project(read, event, field),
        standings=_standings(read, event),
        sponsors=sponsors_topic(read, event.house.pk),
    )


def sponsors_topic(read: Reader, venue_id: int) -> str:
    return topics.sponsors(venue_id) if read(sponsors, venue_id) else ""


def paused(read: Reader, event_id: int) -> str:
    if planned := read(clock.why_standing, event_id):
        return planned
    return "Paused for a move" if read(lobby.tables, event_id).clock_stands else "Paused"


def _standings(read: Reader, event: Listing) -> str:
    """The address changes with the way that names are worded, so that a television asks again at once."""
    chosen = read(publicity.in_league, event.pk)
    if chosen is None:
        return ""
    return str(url("lobby-standings", event.code)) + f"?{chosen.names}" * chosen.shortens
