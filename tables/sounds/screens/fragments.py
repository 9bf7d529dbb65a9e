"""What a television is told about sound. It shows none of it, and holds no rules about when to play."""

import json
from dataclasses import dataclass

from django.urls import reverse

from tables.live import rows, states
from tables.live.store import Reader
from tables.sounds import speech
from tables.sounds.cue import Cue
from tables.sounds.selectors import files, speakers
from tables.sounds.selectors.clock_cues import clock_cues
from tables.sounds.selectors.field_cues import bubble_cues, move_cues
from tournaments.core import topics


@dataclass(frozen=True)
class Given:
    """The values that a script reads from the attribute `data-NAME`."""

    name: str
    json: str


def cues(read: Reader, event_id: int) -> Given:
    found = (*read(clock_cues, event_id), *read(bubble_cues, event_id), *read(move_cues, event_id))
    return _given("cues", {"event": event_id, "name": read(_name, event_id), "cues": list(map(_values, found))})


def recordings(read: Reader, venue_id: int) -> Given:
    code = read(states.house, venue_id).code
    return _given("recordings", {file.sound: address(code, file) for file in read(files.live, venue_id)})


def speaker(read: Reader, television_id: int) -> Given:
    setting = read(speakers.setting, television_id)
    choices, is_paired = setting.choices, television_id != topics.UNPAIRED
    test = setting.tested_at and Cue(f"test:{setting.tested_at}", setting.tested_at, setting.tested, speech.TEST)
    values = {
        "sounds": choices.sounds if choices.is_on else (),
        "volume": choices.volume,
        "speech": choices.speech,
        "test": test and _values(test),
        "reportsTo": reverse("television-sound-report", args=[television_id]) if is_paired else None,
    }
    return _given("speaker", values)


def address(venue_code: str, file: files.Stored) -> str:
    return reverse("sound-file", args=[venue_code, file.digest])


def _given(name: str, values: object) -> Given:
    return Given(name, json.dumps(values, separators=(",", ":")))


def _values(cue: Cue) -> dict[str, object]:
    return {"key": cue.key, "time": round(cue.at.timestamp() * 1000), "sound": cue.sound, "words": cue.words}


def _name(read: Reader, event_id: int) -> str:
    return rows.terms(read, event_id).name
