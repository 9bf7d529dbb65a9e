"""Setting and testing one television's sound."""

from rules_engine.errors import Refusal
from tables.models import Sound
from tables.sounds.selectors.speakers import Choices, Setting, row_of
from tables.televisions.services.pairing import at_venue
from tournaments.core.change import Change
from tournaments.models import Action


def choose(change: Change, television_id: int, choices: Choices, seen: str = "") -> str:
    """`seen` is the key of the choices that the page showed."""
    television, speaker = at_venue(change, television_id), row_of(television_id)
    if choices.is_on and not choices.sounds:
        raise Refusal("Tick at least one sound, or switch this television's sound off.")
    if choices != (before := Setting.of(speaker).choices):
        if seen and seen != before.key:
            change.warn(f"Somebody else has just changed the sound on {television.name}. This would replace that.")
        speaker.is_on, speaker.volume, speaker.speech = choices.is_on, choices.volume, choices.speech
        speaker.silenced = [one.value for one in Sound if one not in choices.sounds]
        speaker.save()
        change.log(Action.TELEVISION_SOUND_SET, television=television.pk)
    return f"The sound on {television.name} is {'saved' if choices.is_on else 'off'}."


def test(change: Change, television_id: int, sound: Sound) -> str:
    television, speaker = at_venue(change, television_id), row_of(television_id)
    if not speaker.is_on:
        raise Refusal("Switch the sound on to test it.")
    speaker.tested, speaker.tested_at = sound, change.now
    speaker.save()
    if television.out_of_touch:
        return f"Saved, but {television.name} is out of touch, so it may not play the test."
    if speaker.needs_tap:
        return f"Saved, but {television.name} cannot play the test until it has had its tap."
    return f"Saved, and {television.name} is playing the test. If you hear nothing, check its own volume."


def note(change: Change, television_id: int, *, needs_tap: bool, lacks_voice: bool) -> str:
    """What the television's browser can do is nobody's action, so it is not logged."""
    speaker = row_of(at_venue(change, television_id).pk)
    if (needs_tap, lacks_voice) != (speaker.needs_tap, speaker.lacks_voice):
        speaker.needs_tap, speaker.lacks_voice = needs_tap, lacks_voice
        speaker.save()
    return ""
