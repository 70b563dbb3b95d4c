"""What becomes of a file that is sent as a picture."""

import io
import struct
import zlib
from random import Random

import pytest
from PIL import ExifTags, Image

from characters.pictures.encoding import LARGEST_FILE, as_exported, as_map, as_portrait
from combat.rules.core.errors import Refused
from tests.pictures.drawing import BLUE, GREEN, RED, WHITE, corners, quartered, saved


def exif(**tags):
    data = Image.Exif()
    data.update({ExifTags.Base[name]: value for name, value in tags.items()})
    return data


def png_that_claims(width, height):
    whole = quartered((2, 2))
    header = b"IHDR" + struct.pack(">II", width, height) + whole[24:29]
    return whole[:12] + header + struct.pack(">I", zlib.crc32(header)) + whole[33:]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_portrait_is_the_middle_square_as_a_webp(kind):
    banded = Image.new("RGB", (600, 200), RED)
    banded.paste(BLUE, (200, 0, 400, 200))
    content = as_portrait(saved(banded, kind)).content
    image = Image.open(io.BytesIO(content))
    assert (image.format, image.size, corners(content)) == ("WEBP", (320, 320), [BLUE] * 4)


def test_a_photo_is_turned_upright_and_loses_what_the_camera_wrote():
    tags = exif(Orientation=6, Artist="12 Mill Lane")
    picture = as_map(quartered(kind="JPEG", exif=tags, comment="Mill Lane", icc_profile=b"Mill"))
    assert (picture.width, picture.height) == (200, 400)
    assert corners(picture.content) == [BLUE, RED, WHITE, GREEN]  # A quarter turn clockwise.
    assert b"Mill" not in picture.content


def test_nothing_shows_through_a_portrait():
    content = as_portrait(saved(Image.new("RGBA", (9, 9)))).content
    assert (Image.open(io.BytesIO(content)).mode, corners(content)) == ("RGB", [WHITE] * 4)


def test_a_map_keeps_its_shape_and_is_never_enlarged():
    sizes = [as_map(quartered(size)) for size in [(4096, 64), (30, 50)]]
    assert [(each.width, each.height) for each in sizes] == [(2048, 32), (30, 50)]


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "expected"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", 0),
        ("I;16", 32768, "PNG", 128),
        ("CMYK", (0, 0, 0, 255), "JPEG", 0),
        ("1", 1, "PNG", 255),
    ],
)
def test_other_kinds_of_colour_are_kept(mode, colour, kind, expected):
    content = as_map(saved(Image.new(mode, (20, 20), colour), kind)).content
    assert Image.open(io.BytesIO(content)).getpixel((9, 9))[-1] == pytest.approx(expected, abs=3)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "not a picture"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>', "not a picture"),
        (quartered(kind="TIFF"), "not a picture"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (quartered(kind="JPEG")[:-500], "damaged"),
        (bytes(LARGEST_FILE + 1), "20 MB"),
        *((png_that_claims(side, side), "52 megapixels") for side in (7300, 10_000, 60_000)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_else_is_refused_in_plain_words(data, reason):
    with pytest.raises(Refused, match=reason):
        as_portrait(data)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_spoilt_file_is_read_or_refused(kind):
    chance, refused = Random(kind), 0
    whole = quartered((16, 16), kind, exif=exif(Orientation=8, Artist="A"))
    for _ in range(100):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.randrange(8)
        try:
            as_map(bytes(data))
        except Refused:
            refused += 1
    assert refused


def test_an_exported_picture_is_kept_only_if_it_is_nothing_but_pixels():
    ours = as_map(quartered())
    assert as_exported(ours.content) == ours
    for more in (ours.content + b"Mill", quartered(kind="WEBP", exif=exif(Artist="Mill"))):
        assert b"Mill" not in as_exported(more).content
    for other in (quartered(), ours.content[:-20], quartered((2050, 2), "WEBP")):
        with pytest.raises(Refused):
            as_exported(other)
