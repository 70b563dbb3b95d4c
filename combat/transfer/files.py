"""What every kind of file shares."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from combat.rules.core.errors import FieldError

MB = 1_000_000
CONTENT_TYPES = {
    ".json": "application/json",
    ".json.gz": "application/gzip",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class BadFile(FieldError):
    """Nothing was imported. The message tells whoever sent the file what is wrong, and where."""

    def __init__(self, reason: str) -> None:
        super().__init__("file", reason)


@dataclass(frozen=True)
class Download:
    title: str
    suffix: str
    content: bytes

    @property
    def filename(self) -> str:
        return f"{slugify(self.title, allow_unicode=True) or 'roundkeeper'}{self.suffix}"

    def response(self) -> HttpResponse:
        response = HttpResponse(self.content, content_type=CONTENT_TYPES[self.suffix])
        response["Content-Disposition"] = str(content_disposition_header(True, self.filename))
        add_never_cache_headers(response)
        return response


def too_large(most: int, what: str = "The file") -> BadFile:
    return BadFile(f"{what} is too large: the limit is {most // MB:,} MB.")
