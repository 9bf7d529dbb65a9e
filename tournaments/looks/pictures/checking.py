"""From an upload to a picture that is ready to save, or to a refusal that says what to do."""

import re
from io import BytesIO

from django.core.files.uploadedfile import UploadedFile
from PIL import Image, UnidentifiedImageError

from rules_engine.errors import Refusal
from tournaments.looks.pictures import limits, redrawing, scripts
from tournaments.models import Picture

_SAVE_AS = "Save it as a JPEG or a PNG, and choose that."
_SCRIPT = "That file has a script in it, so it was not used. Take a screenshot of the picture, and choose that."
_DAMAGED = "That picture is damaged or cut short. Save or download it again, and choose the new file."
_TOO_MANY_PIXELS = (
    f"That picture has too many pixels. It can have {limits.PIXELS_IN_WORDS}, and {limits.MOST_SIDE:,} along a side. "
    "Save a smaller copy, and choose that."
)
# What a file that Pillow was not let open seems to be, by how it starts.
_KNOWN_STARTS = (
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP", _DAMAGED),
    (
        rb".{4}ftyp(?!avi)(?:hei|hev|mif1|msf1)",
        "That is an iPhone's HEIC photo, which televisions cannot show. Choose it from the Photo Library on the "
        "iPhone itself, which sends a JPEG, or export it from Photos as a JPEG.",
    ),
    (rb".{4}ftypavi", f"That is an AVIF picture, which televisions cannot show. {_SAVE_AS}"),
    (rb"%PDF", f"That is a PDF, not a picture. {_SAVE_AS}"),
    (rb"(?i).*<html", "That is a web page, not a picture. Open it, save the picture that it shows, and choose that."),
    (rb"(?i).*<svg", "That is an SVG drawing, which can hold scripts. Export it as a PNG, and choose that."),
)


def checked(upload: UploadedFile | None, purpose: Picture.Purpose) -> Picture:
    """An unsaved picture with no venue yet. It can take a second or two, so call it before the change that saves it."""
    content = _content(upload)
    try:
        with Image.open(BytesIO(content), formats=limits.FORMATS) as image:
            _require_small_enough(image)
            if scripts.is_in_file(content):
                raise Refusal(_SCRIPT)
            redrawing.decode(image, purpose)
            if scripts.is_in_metadata(image.info.values()):
                raise Refusal(_SCRIPT)
            return redrawing.redrawn(image, purpose)
    except Image.DecompressionBombError:
        raise Refusal(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise Refusal(_what_it_is(content)) from None
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # Pillow's readers raise a dozen kinds for a malformed file
        raise Refusal(_DAMAGED) from error


def _content(upload: UploadedFile | None) -> bytes:
    if upload is None:
        raise Refusal("Choose a picture first.")
    content: bytes = upload.read(limits.MOST_BYTES + 1)
    if not content:
        raise Refusal("That file is empty. Choose the picture again.")
    if len(content) > limits.MOST_BYTES:
        raise Refusal(limits.TOO_LARGE)
    return content


def _require_small_enough(image: Image.Image) -> None:
    most = limits.MOST_JPEG_PIXELS if redrawing.is_jpeg(image) else limits.MOST_PIXELS
    if image.width * image.height > most or max(image.size) > limits.MOST_SIDE:
        raise Refusal(_TOO_MANY_PIXELS)


def _what_it_is(content: bytes) -> str:
    said = (words for start, words in _KNOWN_STARTS if re.match(start, content[:2_000], re.DOTALL))
    return next(said, f"That file is not a JPEG, PNG, WebP or GIF picture. {_SAVE_AS}")
