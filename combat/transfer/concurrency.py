"""Keeps imports and exports, which can take a minute, from taking every thread that serves taps."""

from collections.abc import Callable
from functools import wraps
from threading import BoundedSemaphore
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

_room = BoundedSemaphore(settings.REQUEST_THREADS // 2)


def heavy(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not _room.acquire(blocking=False):
            return _busy(request)
        try:
            return view(request, *args, **kwargs)
        finally:
            _room.release()

    return limited


def _busy(request: HttpRequest) -> HttpResponse:
    context = {
        "status": 503,
        "heading": "Other files are going in or out",
        "advice": "Nothing was changed. Reload this page in a moment, and it is sent again.",
    }
    response = render(request, "site/error.html", context, status=503)
    response["Retry-After"] = "5"
    return response
