"""Each television's sound: what staff have chosen for it, and what it has told of itself."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from tables.live.store import Reader
from tables.models import Sound, Speaker
from tournaments.core import sources

QUIETEST, LOUDEST = 10, 100


class Choices(NamedTuple):
    is_on: bool
    volume: int
    sounds: tuple[Sound, ...]
    speech: bool

    @property
    def key(self) -> str:
        """A page sends this back, so that it does not replace a choice that it has not seen."""
        return ":".join(map(str, [self.is_on, self.volume, *self.sounds, self.speech]))


@dataclass(frozen=True)
class Setting:
    choices: Choices
    tested: Sound
    tested_at: datetime | None
    needs_tap: bool
    lacks_voice: bool

    @classmethod
    def of(cls, row: Speaker) -> "Setting":
        sounds = tuple(one for one in Sound if one not in row.silenced)
        choices = Choices(row.is_on, row.volume, sounds, row.speech)
        return cls(choices, Sound(row.tested), row.tested_at, row.is_on and row.needs_tap, row.lacks_voice)


def row_of(television_id: int) -> Speaker:
    """It is not saved yet, if the television has only ever had the defaults."""
    return Speaker.objects.filter(television=television_id).first() or Speaker(television_id=television_id)


def setting(read: Reader, television_id: int) -> Setting:
    read.watch(sources.speaker(television_id))
    return Setting.of(row_of(television_id))
