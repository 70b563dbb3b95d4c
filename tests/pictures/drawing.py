"""Pictures to send."""

import io

from PIL import Image

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


def quartered(size=(400, 200), kind="PNG", **options):
    """Red and green above, blue and white below."""
    image = Image.new("RGB", (2, 2))
    image.putdata([RED, GREEN, BLUE, WHITE])
    return saved(image.resize(size, Image.Resampling.NEAREST), kind, **options)


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def corners(content):
    """The colour near each, in reading order, rounded past what compression does."""
    image = Image.open(io.BytesIO(content)).convert("RGB")
    spots = [(x, y) for y in (9, image.height - 9) for x in (9, image.width - 9)]
    return [tuple(255 * (part > 127) for part in image.getpixel(spot)) for spot in spots]
