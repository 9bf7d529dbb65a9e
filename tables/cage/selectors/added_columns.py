"""The columns that a results export can add, as poker databases ask for them."""

from collections.abc import Callable, Collection
from enum import StrEnum, auto

from tournaments.core.exports import Value
from tournaments.days.selectors import days
from tournaments.models import Event, Player
from tournaments.players.particulars import Particulars


class Column(StrEnum):
    EVENT = auto()
    DATE = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    COUNTRY = auto()
    PLAYER_NUMBER = auto()

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()

    @property
    def is_personal(self) -> bool:
        """Only the desk may download it."""
        return self not in (Column.EVENT, Column.DATE)


def reader(event: Event, wanted: Collection[Column]) -> Callable[[Player], list[Value]]:
    """Gives a player's cells, in the order of `Column`. A tournament of several days has its own name and first day."""
    name, starts_at = event.name, event.starts_at
    if wanted and event.tournament:
        name, starts_at = event.tournament.name, min((day.starts_at for day in days.standing(event)), default=starts_at)
    shared = name, starts_at.astimezone(event.venue.zone).date()

    def cells(player: Player) -> list[Value]:
        every: tuple[Value, ...] = (*shared, *Particulars.exported(player))
        return [cell for column, cell in zip(Column, every, strict=True) if column in wanted]

    return cells if wanted else lambda player: []
