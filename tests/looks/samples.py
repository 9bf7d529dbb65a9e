"""Sample pictures, drawn here."""

import math
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageDraw, ImageFont

from tournaments.looks.pictures.checking import checked


def encoded(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(colour="teal", size=(60, 40), kind="PNG", **options):
    return encoded(Image.new("RGB", size, colour), kind, **options)


def logo(ink="white", words="SAMPLE CLUB"):
    """Lettering on nothing. Line breaks make it tall."""
    image = Image.new("RGBA", (1400, 900))
    ImageDraw.Draw(image).text((20, 20), words, ink, ImageFont.load_default(150), align="center", stroke_width=4)
    return encoded(image)


def upload(content, name="sample.png"):
    return SimpleUploadedFile(name, content, "image/png")


def stored(venue, content=None, purpose="logo"):
    picture = checked(upload(content or plain()), purpose)
    picture.venue = venue
    picture.save()
    return picture


def shows(screenshot, colour, least=500):
    """Whether that many pixels are about that colour."""
    counts = Image.open(BytesIO(screenshot)).convert("RGB").getcolors(1 << 24)
    return sum(count for count, pixel in counts if math.dist(pixel, colour) < 5) >= least
