"""Re-encodes uploaded pictures, so that nothing but their pixels is ever stored or served.

Decoding is heavy, so call these through `core.pool.compute`. They need no settings or database.
"""

import struct
import warnings
from contextlib import suppress
from enum import Enum, auto
from io import BytesIO
from math import hypot

from PIL import ExifTags, Image, ImageChops, ImageCms, ImageFilter, ImageOps, UnidentifiedImageError

MAX_BYTES = 15 * 2**20
"""A phone's photo fits, and so does the whole form within the default limit on a request."""
MAX_PIXELS = 25_000_000
"""A phone's usual photo has 12 or 24 million. Each takes four bytes to decode."""
FORMATS = ["JPEG", "PNG", "WEBP", "GIF"]
CONTENT_TYPE = "image/webp"
LOGO_SIDE = 768
"""Enough for an icon of 512 pixels, even once its margins are cut off."""
BADGE_SIDE = 256
AVATAR_SIDE = 256

_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""By EXIF orientation."""
_PAPER = "#fffdf8"
_FELT = "#14402f"
_DARK = 90
"""The brightness, out of 255, below which a colour is lost against the site's dark green."""


class Fault(Enum):
    TOO_MANY_BYTES = auto()
    TOO_MANY_PIXELS = auto()
    HEIC = auto()
    VECTOR = auto()
    UNKNOWN_FORMAT = auto()
    DAMAGED = auto()
    BLANK = auto()


class BadPicture(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


def reencode(data: bytes, side: int) -> bytes:
    """Return the picture upright, in sRGB, with no metadata and at most `side` pixels each way.

    Transparency is kept. An animation gives its first frame.
    """
    if len(data) > MAX_BYTES:
        raise BadPicture(Fault.TOO_MANY_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of what is refused here
            picture = _decode(data, side)
    except Image.DecompressionBombError:
        raise BadPicture(Fault.TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise BadPicture(_why_unidentified(data)) from None
    except (OSError, SyntaxError, ValueError, struct.error):  # Pillow's readers raise all four
        raise BadPicture(Fault.DAMAGED) from None
    if not picture.getbbox():
        raise BadPicture(Fault.BLANK)
    return _encode(picture)


def as_logo(data: bytes) -> tuple[bytes, bytes]:
    """Return a logo at full size, and a small copy for dark backgrounds."""
    full = reencode(data, LOGO_SIDE)
    return full, _for_dark_background(full, BADGE_SIDE)


def as_avatar(data: bytes) -> bytes:
    """Return a small opaque square. It is cut high from a tall photo, where a face usually is."""
    picture = Image.open(BytesIO(reencode(data, 4 * AVATAR_SIDE))).convert("RGBA")
    size = (AVATAR_SIDE, AVATAR_SIDE)
    square = ImageOps.fit(picture, size, Image.Resampling.LANCZOS, centering=(0.5, 0.3))
    return _encode(Image.alpha_composite(Image.new("RGBA", size, _PAPER), square))


def as_icon(logo: bytes, side: int, diagonal: float) -> bytes:
    """Return an opaque, square PNG, in which the logo's diagonal is that share of the side."""
    picture = Image.open(BytesIO(logo)).convert("RGBA")
    if picture.getchannel("A").getextrema() == (255, 255):  # its own background is carried on
        icon = picture.crop((0, 0, 1, 1)).resize((side, side))
    else:
        icon = Image.new("RGBA", (side, side), _PAPER if _has_dark_outline(picture) else _FELT)
    picture = picture.crop(picture.getbbox())
    scale = side * min(diagonal / hypot(*picture.size), 0.9 / max(picture.size))
    width, height = (max(1, int(each * scale)) for each in picture.size)
    picture = picture.resize((width, height), Image.Resampling.LANCZOS)
    icon.alpha_composite(picture, ((side - width) // 2, (side - height) // 2))
    encoded = BytesIO()
    icon.convert("RGB").save(encoded, "PNG")
    return encoded.getvalue()


def _for_dark_background(reencoded: bytes, side: int) -> bytes:
    """Return a copy without clear margins, on a light backing if its outline is dark."""
    picture = Image.open(BytesIO(reencoded)).convert("RGBA")
    picture = picture.crop(picture.getbbox())
    if _has_dark_outline(picture):
        picture = ImageOps.expand(picture, max(picture.size) // 16)
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, _PAPER), picture)
    picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    return _encode(picture)


def _decode(data: bytes, side: int) -> Image.Image:
    picture: Image.Image = Image.open(BytesIO(data), formats=FORMATS)  # this reads only the header
    if picture.width * picture.height > MAX_PIXELS:
        raise BadPicture(Fault.TOO_MANY_PIXELS)
    picture.draft(None, (2 * side, 2 * side))  # a JPEG can be decoded straight to a smaller size
    # `ImageOps.exif_transpose` also rewrites the other tags, and fails if a camera's are odd.
    turn = _TO_UPRIGHT.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    profile = picture.info.get("icc_profile")
    if picture.mode == "I;16":  # converting would clip its shades to white
        picture = picture.point(lambda shade: shade / 256).convert("L")
    if picture.mode not in ("RGB", "RGBA", "CMYK") or "transparency" in picture.info:
        picture = picture.convert("RGBA")
    picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    if profile:
        with suppress(ImageCms.PyCMSError):  # browsers too ignore a profile that does not fit
            mode = "RGBA" if picture.mode == "RGBA" else "RGB"
            srgb = ImageCms.createProfile("sRGB")
            picture = (
                ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode=mode)
                or picture
            )
    return (picture if turn is None else picture.transpose(turn)).convert("RGBA")


def _encode(picture: Image.Image) -> bytes:
    encoded = BytesIO()
    picture.save(encoded, "WEBP", quality=90, exif=b"", icc_profile=b"", xmp=b"")
    return encoded.getvalue()


def _why_unidentified(data: bytes) -> Fault:
    if data[4:12] in (b"ftypheic", b"ftypheix", b"ftypmif1"):
        return Fault.HEIC
    if data.startswith(b"%PDF") or b"<svg" in data[:2000]:
        return Fault.VECTOR
    if data.startswith((b"\xff\xd8", b"\x89PNG", b"GIF8")) or data[8:12] == b"WEBP":
        return Fault.DAMAGED
    return Fault.UNKNOWN_FORMAT


def _has_dark_outline(picture: Image.Image) -> bool:
    """Whether a third or more of the pixels that border on transparency are dark."""
    solid = picture.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
    outline = ImageChops.subtract(solid, solid.filter(ImageFilter.MinFilter(5)))
    shades = picture.convert("L").histogram(outline)
    return 3 * sum(shades[:_DARK]) >= sum(shades) > 0
