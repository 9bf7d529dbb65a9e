"""Whether an uploaded file is a short sound of a kind that browsers play."""

from io import BytesIO
from typing import NamedTuple

from django.core.files.uploadedfile import UploadedFile
from tinytag import TinyTag, TinyTagException

from rules_engine.errors import Refusal

MOST_BYTES = 5_000_000
MOST_SECONDS = 15
FORMATS = "MP3, WAV, Ogg, M4A or FLAC"
LIMITS = f"{FORMATS}, of up to {MOST_BYTES // 1_000_000} MB and {MOST_SECONDS} seconds"
TOO_LARGE = f"That file is too large. A sound can have at most {MOST_BYTES // 1_000_000} MB."
_CONTENT_TYPES = ("audio/mpeg", "audio/wav", "audio/ogg", "audio/mp4", "audio/flac")
_SHORTEST = 0.05  # seconds


class Checked(NamedTuple):
    content: bytes
    content_type: str
    seconds: float


def check(file: UploadedFile | None) -> Checked:
    """It goes by the contents alone. The file's name, and the type that the browser gave it, count for nothing."""
    if file is None:
        raise Refusal("Choose a sound file first.")
    content = file.read(MOST_BYTES + 1)
    if not content:
        raise Refusal("That file is empty.")
    if len(content) > MOST_BYTES:
        raise Refusal(TOO_LARGE)
    try:
        found = TinyTag.get(file_obj=BytesIO(content), tags=False)
    except TinyTagException:
        raise Refusal(f"That file is not a sound, or it is damaged. Use {FORMATS}.") from None
    content_type = (found.mime_type or "").partition(";")[0]
    if content_type and content_type not in _CONTENT_TYPES:
        raise Refusal(f"Televisions cannot play that kind of sound file. Save it as {FORMATS}.")
    if not (content_type and found.channels and found.duration and found.duration >= _SHORTEST):
        raise Refusal("That file has no sound in it, or it is damaged.")
    if (seconds := round(found.duration, 1)) > MOST_SECONDS:
        raise Refusal(f"That sound lasts {seconds:,g} seconds. The longest allowed is {MOST_SECONDS}.")
    return Checked(content, content_type, seconds)
