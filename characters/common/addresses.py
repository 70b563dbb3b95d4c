"""The addresses of pages and pictures."""

from functools import lru_cache

from django.urls import reverse


@lru_cache(2048)
def url(name: str, *args: int | str) -> str:
    """Remembered, since a page has hundreds, and each tap draws the same ones again."""
    return reverse(name, args=args)
