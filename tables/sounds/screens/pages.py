"""The values of the director's page of sounds, and of the sheet for one television."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

from tables.models import Sound, Television
from tables.sounds import checking
from tables.sounds.screens.fragments import address
from tables.sounds.selectors import files, speakers
from tables.sounds.selectors.speakers import Setting
from tournaments.models import Venue

_WHEN = {
    Sound.MINUTE: "A minute before a level or a break ends.",
    Sound.LEVEL: "When play starts, and at each new level.",
    Sound.BREAK: "When a break starts.",
    Sound.MOVE: "When a player is moved, or a table breaks.",
    Sound.BUBBLE: "When it is reached, and when it bursts.",
}


@dataclass(frozen=True)
class Listed:
    sound: Sound
    when: str
    source: str = "Built in"
    address: str = ""  # of the house's own file
    digest: str = ""


class SoundsPage(TypedDict):
    sounds: list[Listed]
    limits: str
    most_bytes: int
    too_large: str


class SpeakerSheet(TypedDict):
    venue: Venue
    television: Television
    setting: Setting
    sounds: list[tuple[Sound, bool]]  # and whether it plays
    testable: Sequence[tuple[str, object]]
    quietest: int
    loudest: int
    outcome: str  # of a test


def sounds_page(venue: Venue) -> SoundsPage:
    own = {file.sound: file for file in files.stored(venue.pk)}
    return SoundsPage(
        sounds=[_listed(venue, sound, own.get(sound)) for sound in Sound],
        limits=checking.LIMITS,
        most_bytes=checking.MOST_BYTES,
        too_large=checking.TOO_LARGE,
    )


def speaker_sheet(venue: Venue, television_id: int, outcome: str = "") -> SpeakerSheet | None:
    television = venue.televisions.filter(pk=television_id).first()
    if television is None:
        return None
    setting = Setting.of(speakers.row_of(television_id))
    return SpeakerSheet(
        venue=venue,
        television=television,
        setting=setting,
        sounds=[(sound, sound in setting.choices.sounds) for sound in Sound],
        testable=Sound.choices,
        quietest=speakers.QUIETEST,
        loudest=speakers.LOUDEST,
        outcome=outcome,
    )


def _listed(venue: Venue, sound: Sound, file: files.Stored | None) -> Listed:
    if file is None:
        return Listed(sound, _WHEN[sound])
    return Listed(sound, _WHEN[sound], f"Your own, {file.seconds:g} s", address(venue.code, file), file.digest)
