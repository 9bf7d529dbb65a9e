"""What an uploaded picture may be."""

from django.conf import settings

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
ACCEPT = "image/jpeg,image/png,image/webp,image/gif"  # offered these, an iPhone sends its photos as JPEG

MOST_BYTES: int = settings.MOST_PICTURE_BYTES
# A JPEG is decoded at a fraction of its size. Any other picture is held whole, at four bytes a pixel.
MOST_JPEG_PIXELS = 52_000_000
MOST_PIXELS = 25_000_000
MOST_SIDE = 20_000

PIXELS_IN_WORDS = f"{MOST_PIXELS // 10**6} megapixels ({MOST_JPEG_PIXELS // 10**6} for a JPEG)"
IN_WORDS = f"A JPEG, PNG, WebP or GIF of at most {MOST_BYTES // 10**6} MB and {PIXELS_IN_WORDS}."
TOO_LARGE = f"That picture is too large: it can have at most {MOST_BYTES // 10**6} MB. Choose a smaller copy."
