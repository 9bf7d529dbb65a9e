"""What staff send about sounds, and what a television tells of itself."""

from typing import Annotated

from tables.models import Sound
from tables.sounds.selectors.speakers import LOUDEST, QUIETEST, Choices
from tournaments.core.inputs.base import Input, Later
from tournaments.core.inputs.values import Choice, Flag, Id, Text, whole


class OfSound(Input):
    sound: Choice[Sound]


class Removing(OfSound):
    seen: Text


class Choosing(Input):
    television: Id
    on: Flag
    volume: Annotated[int, whole(QUIETEST, LOUDEST)]
    sound: list[Choice[Sound]]
    speech: Flag
    seen: Text
    test: Flag
    tested: Later[Choice[Sound]]

    @property
    def choices(self) -> Choices:
        return Choices(self.on, self.volume, tuple(one for one in Sound if one in self.sound), self.speech)


class Report(Input):
    needs_tap: Flag
    lacks_voice: Flag
