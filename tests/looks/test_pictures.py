"""What is made of an upload, and what is refused."""

import struct
import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import ExifTags, Image, ImageCms, PngImagePlugin

from rules_engine.errors import Refusal
from tests.factories import VenueFactory
from tests.looks.samples import encoded, logo, plain, stored, upload
from tournaments.looks.pictures import limits, scripts
from tournaments.looks.pictures.checking import checked

SCRIPT = "<script>alert(1)</script>"
XMP = b'<?xpacket begin=""?><x:xmpmeta xmlns:x="adobe:ns:meta/"><dc:title>JavaScript: a talk</dc:title></x:xmpmeta>'


def redrawn(content, purpose="sponsor"):
    picture = checked(upload(content), purpose)
    image = Image.open(BytesIO(picture.content))
    assert (image.get_format_mimetype(), image.size) == (picture.content_type, (picture.width, picture.height))
    assert image.format in ("PNG", "JPEG")
    return image


def claiming(width, height):
    """A PNG whose heading states a size, so that only a check before decoding can give the right answer."""
    heading = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return plain()[:12] + heading + struct.pack(">I", zlib.crc32(heading)) + plain()[33:]


def with_text(text):
    info = PngImagePlugin.PngInfo()
    info.add_text("Comment", text, zip=True)
    return plain(pnginfo=info)


def exif(**tags):
    made = Image.Exif()
    made.update({ExifTags.Base[name]: value for name, value in tags.items()})
    return made


def noise(kind):
    return encoded(Image.frombytes("RGB", (200, 200), Random(1).randbytes(120_000)), kind)


REFUSED = {
    "empty": (lambda: b"", "empty"),
    "text": (lambda: b"a logo", "not a JPEG, PNG, WebP or GIF"),
    "tiff": (lambda: plain(kind="TIFF"), "not a JPEG, PNG, WebP or GIF"),
    "postscript": (lambda: plain(kind="EPS"), "not a JPEG, PNG, WebP or GIF"),
    "svg": (lambda: b'<?xml version="1.0"?>\n<svg onload="alert(1)"/>', "SVG"),
    "html": (lambda: f"<!doctype html><HTML>{SCRIPT}".encode(), "web page"),
    "heic": (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "iPhone"),
    "pdf": (lambda: b"%PDF-1.7", "PDF"),
    "only a start": (lambda: plain()[:20], "cut short"),
    **{f"half a {kind}": (lambda kind=kind: noise(kind)[:9_000], "cut short") for kind in limits.FORMATS},
    "too many bytes": (lambda: plain().ljust(limits.MOST_BYTES + 1), "at most 25 MB"),
    "too many pixels": (lambda: claiming(6_000, 5_000), "25 megapixels"),
    "a bomb": (lambda: claiming(60_000, 60_000), "25 megapixels"),
    "a thread": (lambda: claiming(1, 9_000_000), "along a side"),
    "invisible": (lambda: encoded(Image.new("RGBA", (9, 9))), "wholly transparent"),
    **{f"{kind}, then a script": (lambda k=kind: plain(kind=k) + SCRIPT.encode(), "script") for kind in limits.FORMATS},
    "php": (lambda: plain(kind="GIF", comment="<?php system($_GET[0]); ?>"), "script"),
    "a handler": (lambda: plain(kind="JPEG", comment="<IMG src=x OnError=alert(1)>"), "script"),
    "a link": (lambda: plain(kind="JPEG", xmp=b'<a href="javascript:go()">'), "script"),
    "compressed text": (lambda: with_text(SCRIPT), "script"),
    "text after the pixels": (lambda: plain()[:-12] + with_text(SCRIPT)[33:].partition(b"IDAT")[0][:-4], "script"),
    "utf-16": (lambda: plain(kind="JPEG", exif=exif(XPComment=SCRIPT.encode("utf-16-le"))), "script"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_huge_or_script_bearing_picture_is_refused_in_words(case):
    content, words = REFUSED[case]
    with pytest.raises(Refusal, match=words):
        checked(upload(content()), "logo")


def test_a_file_with_bytes_changed_at_random_is_redrawn_or_refused():
    rng, outcomes = Random(2), set()
    for kind in limits.FORMATS * 40:
        content = bytearray(plain(kind=kind, exif=exif(Orientation=6)))
        content[rng.randrange(len(content))] = rng.randrange(256)
        try:
            outcomes.add(redrawn(bytes(content)).mode)
        except Refusal:
            outcomes.add("refused")
    assert {"RGB", "refused"} <= outcomes


def test_neither_compressed_bytes_nor_a_cameras_markup_is_taken_for_a_script():
    assert not scripts.is_in_file(Random(3).randbytes(4_000_000))
    assert redrawn(plain(kind="JPEG", xmp=XMP, comment='<svg width="9"><path d="M0 0"/></svg>'))


def test_a_photo_is_turned_upright_scaled_down_and_keeps_no_metadata():
    photo = Image.new("RGB", (4_000, 3_000), "blue")
    photo.paste("red", (0, 0, 2_000, 3_000))
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    tags = exif(Orientation=6, Artist="Sample artist")
    image = redrawn(encoded(photo, "JPEG", exif=tags, xmp=XMP, comment="Sample", icc_profile=profile), "background")
    assert image.size == (1_920, 2_560)
    assert image.getpixel((1_900, 10)) == pytest.approx((255, 0, 0), abs=4)
    assert all(name.startswith("jfif") for name in image.info)


def two_frames(kind):
    return plain("red", kind=kind, save_all=True, append_images=[Image.new("RGB", (60, 40), "blue")], lossless=True)


KINDS = {
    "cmyk": (lambda: encoded(Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG"), (255, 0, 0)),
    "sixteen bits": (lambda: encoded(Image.new("I;16", (9, 9), 0x8080)), (128, 128, 128)),
    "one bit": (lambda: encoded(Image.new("1", (9, 9), 1)), (255, 255, 255)),
    "palette": (lambda: encoded(Image.new("RGB", (9, 9), "red").quantize()), (255, 0, 0)),
    "grey and alpha": (lambda: encoded(Image.new("LA", (9, 9), (50, 100))), (50, 50, 50, 100)),
    "a broken profile": (lambda: plain("red", kind="JPEG", icc_profile=b"junk"), (255, 0, 0)),
    "a broken exif": (lambda: plain("red", exif=b"Exif\0\0junk and more"), (255, 0, 0)),
    "an exif cut short": (lambda: plain("red", kind="WEBP", exif=b"Exif\0\0II*\0", lossless=True), (255, 0, 0)),
    "one pixel high": (lambda: plain("red", (9_000, 1), "JPEG"), (255, 0, 0)),
    **{f"frames in {kind}": (lambda k=kind: two_frames(k), (255, 0, 0)) for kind in ("GIF", "PNG", "WEBP", "MPO")},
}


@pytest.mark.parametrize("case", KINDS)
def test_every_kind_of_picture_keeps_its_colour(case):
    content, colour = KINDS[case]
    image = redrawn(content())
    assert image.getpixel((0, 0)) == pytest.approx(colour, abs=3)
    assert not getattr(image, "is_animated", False)


def test_a_palettes_transparency_is_kept_and_empty_margins_go():
    image = Image.new("P", (50, 50))
    image.putpalette([0, 0, 0, 255, 0, 0])
    image.paste(1, (10, 10, 30, 20))
    image.putpixel((15, 15), 0)
    made = redrawn(encoded(image, "GIF", transparency=0))
    assert (made.size, made.getpixel((0, 0)), made.getpixel((5, 5))[3]) == ((20, 10), (255, 0, 0, 255), 0)


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "RGB"), ("JPEG", "RGB"), ("JPEG", "CMYK")])
def test_a_logo_on_a_large_white_sheet_keeps_only_a_frame_of_it(kind, mode):
    sheet = Image.new("RGB", (900, 900), "white")
    sheet.paste("navy", (240, 400, 640, 496))
    content = encoded(sheet.convert(mode), kind)
    assert redrawn(content, "logo").size == pytest.approx((432, 128), abs=4)
    assert redrawn(content, "sponsor").size == (900, 900)


@pytest.mark.parametrize(
    ("ink", "lost"), [("black", (True, False)), ("white", (False, True)), ("#d33", (False, False))]
)
def test_a_transparent_picture_knows_where_it_cannot_be_made_out(ink, lost):
    picture = checked(upload(logo(ink)), "logo")
    assert (picture.lost_on_dark, picture.lost_on_light) == lost


@pytest.mark.django_db
def test_a_picture_is_served_to_anybody_as_what_it_is_and_for_good(client):
    picture = stored(VenueFactory())
    response = client.get(picture.address)
    assert response.content == picture.content
    assert (response["Content-Type"], response["X-Content-Type-Options"]) == ("image/png", "nosniff")
    assert "immutable" in response["Cache-Control"]
    assert not response.cookies
    assert client.get("/pictures/unknown/").status_code == 404
