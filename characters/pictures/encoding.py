"""Turns a file that nobody has vouched for into a small, upright WebP with only its pixels."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Semaphore

from PIL import Image, ImageOps, UnidentifiedImageError

from combat.rules.core.errors import Refused

MB = 1_000_000
LARGEST_FILE = 20 * MB
MOST_PIXELS = 52_000_000
"""Room for a phone's camera of 50 megapixels."""
PORTRAIT_SIDE, MAP_SIDE = 320, 2048
PARCHMENT = "#dccfb4"
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heif", b"mif1", b"msf1")

NOT_A_PICTURE = "That is not a picture that can be used. Choose a JPEG, PNG, WebP or GIF."
IS_HEIC = "That is a HEIC photo, which most browsers cannot show. Save it as a JPEG first."
DAMAGED = "That picture is damaged, or only part of it arrived. Choose it again, or another."
TOO_MANY_PIXELS = f"That picture is too large: the limit is {MOST_PIXELS // MB} megapixels."

# The largest takes some hundreds of megabytes while it is open.
_one_at_a_time = Semaphore()


@dataclass(frozen=True)
class Encoded:
    width: int
    height: int
    content: bytes


def as_portrait(data: bytes) -> Encoded:
    """The square at its middle, with nothing transparent. One of ours is kept without loss."""
    with _opened(data) as image:
        size = PORTRAIT_SIDE, PORTRAIT_SIDE
        if (image.size, image.mode) == (size, "RGB") and _is_only_pixels(image, data):
            return Encoded(*size, data)
        upright = _upright(image, PORTRAIT_SIDE)
        square = ImageOps.fit(upright, size, Image.Resampling.LANCZOS).convert("RGBA")
        # Or the emblem beneath it would show through.
        return _encoded(Image.alpha_composite(Image.new("RGBA", size, PARCHMENT), square))


def as_map(data: bytes) -> Encoded:
    with _opened(data) as image:
        upright = _upright(image, MAP_SIDE)
        upright.thumbnail((MAP_SIDE, MAP_SIDE), Image.Resampling.LANCZOS)
        return _encoded(upright)


def as_exported(data: bytes) -> Encoded:
    """One that claims to be of our own making. If it is like those, it is kept without loss."""
    with _opened(data, ["WEBP"]) as image:
        if max(image.size) > MAP_SIDE:
            raise Refused(f"A stored picture is at most {MAP_SIDE} pixels each way.")
        if _is_only_pixels(image, data):
            return Encoded(image.width, image.height, data)
        return _encoded(_upright(image, MAP_SIDE))


def _is_only_pixels(image: Image.Image, data: bytes) -> bool:
    """Whether it is a sound, still WebP with no metadata and nothing after its end."""
    if image.format != "WEBP" or int.from_bytes(data[4:8], "little") + 8 != len(data):
        return False
    image.load()
    return not (image.info.keys() & {"exif", "xmp", "icc_profile"} or b"ANIM" in data[:64])


@contextmanager
def _opened(data: bytes, formats: Sequence[str] = FORMATS) -> Iterator[Image.Image]:
    if len(data) > LARGEST_FILE:
        raise Refused(f"That picture is too large: the limit is {LARGEST_FILE // MB} MB.")
    if data[4:8] == b"ftyp" and data[8:12] in HEIC_BRANDS:
        raise Refused(IS_HEIC)
    try:
        with _one_at_a_time, Image.open(io.BytesIO(data), formats=list(formats)) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Refused(TOO_MANY_PIXELS)
            yield image
    except Refused:
        raise
    except UnidentifiedImageError as error:
        raise Refused(NOT_A_PICTURE) from error
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise Refused(TOO_MANY_PIXELS) from error
    except Exception as error:  # Pillow lets through whatever its parsers trip on.
        raise Refused(DAMAGED) from error


def _upright(image: Image.Image, least_side: int) -> Image.Image:
    image.draft("RGB", (least_side, least_side))  # A JPEG can be read at a fraction of its size.
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I;16":  # Converting would clip its greys to white.
        image = image.point(lambda grey: grey / 256)
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _encoded(image: Image.Image) -> Encoded:
    image.info.clear()
    image.save(file := io.BytesIO(), "WEBP", quality=78, method=3)
    return Encoded(image.width, image.height, file.getvalue())
