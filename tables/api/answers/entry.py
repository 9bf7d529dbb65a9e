"""An entry as staff see it, with the player's whole name."""

from collections.abc import Sequence

from tables.api.answers.base import Shape
from tournaments import models


class Entry(Shape):
    id: int
    player: int
    """The player's id."""
    name: str
    status: str
    """`waiting`, `active`, `busted`, `cashed_out` or `cancelled`."""
    paid: bool


def of_entries(entries: Sequence[models.Entry]) -> list[Entry]:
    """They come with their players."""
    return [
        Entry(id=entry.pk, player=entry.player_id, name=entry.name, status=entry.status, paid=entry.paid)
        for entry in entries
    ]
