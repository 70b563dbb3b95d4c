"""What every kind of file shares."""

from dataclasses import dataclass

from django.utils.text import slugify

MB = 1_000_000


class BadFile(ValueError):
    """Nothing was imported. The message tells whoever sent the file what is wrong, and where."""


@dataclass(frozen=True)
class Download:
    title: str
    suffix: str
    content: bytes

    @property
    def filename(self) -> str:
        return f"{slugify(self.title, allow_unicode=True) or 'roundkeeper'}{self.suffix}"


def too_large(most: int, what: str = "The file") -> BadFile:
    return BadFile(f"{what} is too large: the limit is {most // MB:,} MB.")
