"""What the lobby shows round the clock while the event is being played."""

from dataclasses import dataclass

from tables.displays.screens import lobby_panels
from tables.displays.screens.lobby_panels import Sides
from tables.displays.selectors import lobby
from tables.displays.selectors.listing import Listing
from tables.live.store import Reader
from tables.messages.selectors import sponsors
from tournaments.core import topics
from tournaments.entries.selectors.field import Field


@dataclass(frozen=True)
class Play:
    players: str
    paused: str
    sides: Sides
    has_league: bool
    sponsors: str  # their topic, if the house has any

    @property
    def has_interlude(self) -> bool:
        """Whether anything takes the place of the panels in a break."""
        return self.has_league or bool(self.sponsors)


def project(read: Reader, event: Listing, field: Field) -> Play:
    return Play(
        players=f"{field.left:,} of {field.entries:,} left",
        paused=paused(read, event.pk),
        sides=lobby_panels.project(read, event, field),
        has_league=read(lobby.has_league, event.pk),
        sponsors=topics.sponsors(event.house.pk) if read(sponsors, event.house.pk) else "",
    )


def paused(read: Reader, event_id: int) -> str:
    return "Paused for a move" if read(lobby.tables, event_id).clock_stands else "Paused"
