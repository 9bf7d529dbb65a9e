"""One thing that a television is to sound."""

from datetime import datetime
from typing import NamedTuple

from tables.models import Sound


class Cue(NamedTuple):
    """A television plays it as `at` comes, or if it hears of it a few seconds late. It ignores anything older."""

    key: str  # the same for as long as it is the same happening, however its time shifts
    at: datetime
    sound: Sound
    words: str = ""  # said after the sound
