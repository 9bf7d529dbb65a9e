"""The floor's screen as values, from the database as it stands."""

from tables.floor.screens import floor
from tables.live.store import Reader, for_one_use


def floor_screen(night):
    return floor.project(Reader(for_one_use(), night.now), night.event_id)
