"""Drawing a picture afresh: upright, in sRGB, no larger than its purpose needs, as a plain JPEG or PNG."""

import struct
from contextlib import suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageChops, ImageCms, ImageFilter, ImageOps, ImageStat

from rules_engine.errors import Refusal
from tournaments.models import Picture

Purpose = Picture.Purpose

LONGEST_SIDE = {Purpose.LOGO: 1_000, Purpose.BACKGROUND: 2_560, Purpose.SPONSOR: 1_920}
_FLAT_COLOURS = 4_096  # artwork with no more than these is small as a PNG, and blurs as a JPEG
_DARK, _LIGHT = 70, 200  # greys, of 255, beyond which ink cannot be made out on a dark or a light page
_LOST_SHARE = 0.2  # of an outline
_SAME_COLOUR = 12  # of 255, which allows for the noise of a JPEG
_MARGIN = 0.08  # of the size of what it is round


def is_jpeg(image: Image.Image) -> bool:
    return image.format in ("JPEG", "MPO")  # a phone's photo that also holds a depth map or a preview


def decode(image: Image.Image, purpose: Purpose) -> None:
    """Reads the pixels: of an animation the first frame, and of a JPEG no more than will be kept."""
    if (scale := LONGEST_SIDE[purpose] / max(image.size)) < 1:
        image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    image.load()


def redrawn(source: Image.Image, purpose: Purpose) -> Picture:
    image = _in_eight_bits(source)
    if image.mode == "RGBA":
        if (inked := image.getbbox()) is None:
            raise Refusal("That picture is wholly transparent, so nothing would show. Choose another.")
        if purpose != Purpose.BACKGROUND:
            image = image.crop(inked)
    elif purpose == Purpose.LOGO:
        image = _with_narrow_margins(image)
    image.thumbnail((LONGEST_SIDE[purpose],) * 2, Image.Resampling.LANCZOS)
    image = _upright(_in_srgb(image, source.info.get("icc_profile")), source)
    image.info.clear()

    is_transparent = image.mode == "RGBA"
    file = BytesIO()
    if is_png := is_transparent or (not is_jpeg(source) and image.getcolors(_FLAT_COLOURS) is not None):
        image.save(file, "PNG")
    else:
        image.save(file, "JPEG", quality=80 if purpose == Purpose.BACKGROUND else 90, optimize=True)
    lost_on_dark, lost_on_light = _where_lost(image) if is_transparent else (False, False)
    darkest, lightest = _extremes(file)
    return Picture(
        purpose=purpose,
        content_type="image/png" if is_png else "image/jpeg",
        width=image.width,
        height=image.height,
        lost_on_dark=lost_on_dark,
        lost_on_light=lost_on_light,
        darkest=darkest,
        lightest=lightest,
        content=file.getvalue(),
    )


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """A copy in RGB or CMYK, or in RGBA if any of it is transparent."""
    if image.mode.startswith("I"):  # sixteen bits of grey, which `convert` would clip to white
        image = image.point(lambda grey: grey / 257).convert("L")
    elif image.has_transparency_data:
        image = image.convert("RGBA")
        if image.getchannel("A").getextrema() != (255, 255):
            return image
    return image.convert("CMYK" if image.mode == "CMYK" else "RGB")


def _with_narrow_margins(image: Image.Image) -> Image.Image:
    """A logo is often a small mark on a large sheet of one colour. Enough of the sheet stays to frame it."""
    corner = image.crop((0, 0, 1, 1)).tobytes()
    marks = image.point([255 * (abs(level - sheet) > _SAME_COLOUR) for sheet in corner for level in range(256)])
    if (inked := marks.getbbox()) is None:
        return image
    left, top, right, bottom = inked
    margin = round(_MARGIN * ((right - left) * (bottom - top)) ** 0.5)
    right, bottom = min(image.width, right + margin), min(image.height, bottom + margin)
    return image.crop((max(0, left - margin), max(0, top - margin), right, bottom))


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Browsers ignore a profile that is broken or does not suit its picture, and so does this."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):
            converted = ImageCms.profileToProfile(
                image, BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode=mode
            )
            image = converted or image
    return image.convert(mode)


def _upright(image: Image.Image, source: Image.Image) -> Image.Image:
    """Only the orientation is carried over, because Pillow fails on much that cameras write beside it."""
    image.info.clear()
    with suppress(SyntaxError, ValueError, struct.error):  # browsers show a picture whose EXIF is broken
        image.getexif()[ExifTags.Base.Orientation] = source.getexif().get(ExifTags.Base.Orientation, 1)
    return ImageOps.exif_transpose(image) or image


def _extremes(file: BytesIO) -> tuple[str, str]:
    """Of the encoded file, since compression overshoots at edges."""
    with Image.open(file) as image:
        least, most = zip(*ImageStat.Stat(image).extrema[:3], strict=True)
    return f"#{bytes(least).hex()}", f"#{bytes(most).hex()}"


def _where_lost(image: Image.Image) -> tuple[bool, bool]:
    """Whether much of the ink that touches the page is dark, and whether much of it is light."""
    small = ImageOps.expand(ImageOps.contain(image, (300, 300)) if min(image.size) > 300 else image, 2)
    alpha = small.getchannel("A")
    half = max(level for level, count in enumerate(alpha.histogram()) if count) / 2
    ink = alpha.point(lambda level: 255 if level > half else 0)
    outline = ImageChops.subtract(ink, ink.filter(ImageFilter.MinFilter(5)))
    greys = small.convert("L").histogram(outline)
    enough = sum(greys) * _LOST_SHARE
    return sum(greys[:_DARK]) > enough, sum(greys[_LIGHT:]) > enough
