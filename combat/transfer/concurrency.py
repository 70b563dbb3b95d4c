"""Keeps imports and exports, which can take a minute, from taking every thread that serves taps."""

from collections.abc import Callable
from functools import wraps
from threading import BoundedSemaphore
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest

T = TypeVar("T")

_room = BoundedSemaphore(settings.REQUEST_THREADS // 2)


class TooManyTransfers(Exception):
    """As many files are going in or out as may."""


def heavy(view: Callable[..., T]) -> Callable[..., T]:
    @wraps(view)
    def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> T:
        if not _room.acquire(blocking=False):
            raise TooManyTransfers
        try:
            return view(request, *args, **kwargs)
        finally:
            _room.release()

    return limited
