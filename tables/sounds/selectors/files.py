"""A venue's own sounds, without their contents."""

from typing import NamedTuple

from tables.live.store import Reader
from tables.models import SoundFile
from tournaments.core import sources


class Stored(NamedTuple):
    sound: str
    digest: str
    seconds: float


def stored(venue_id: int) -> tuple[Stored, ...]:
    rows = SoundFile.objects.filter(venue=venue_id).order_by("sound").values_list(*Stored._fields)
    return tuple(map(Stored._make, rows))


def live(read: Reader, venue_id: int) -> tuple[Stored, ...]:
    read.watch(sources.sound_files(venue_id))
    return stored(venue_id)
