"""Keeps imports and exports, which can take a minute, from taking every thread that serves taps."""

from collections.abc import Callable
from functools import wraps
from threading import BoundedSemaphore
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

T = TypeVar("T")

BUSY = "Other files are going in or out"
_room = BoundedSemaphore(settings.REQUEST_THREADS // 2)


def heavy(view: Callable[..., T]) -> Callable[..., T | HttpResponse]:
    @wraps(view)
    def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> T | HttpResponse:
        if not _room.acquire(blocking=False):
            return _busy(request)
        try:
            return view(request, *args, **kwargs)
        finally:
            _room.release()

    return limited


def _busy(request: HttpRequest) -> HttpResponse:
    if request.path.startswith("/api/"):
        detail = f"{BUSY}. Send it again in a moment."
        return JsonResponse({"detail": detail}, status=503, headers={"Retry-After": "5"})
    context = {
        "status": 503,
        "heading": BUSY,
        "advice": "Nothing was changed. Reload this page in a moment, and it is sent again.",
    }
    response = render(request, "site/error.html", context, status=503)
    response["Retry-After"] = "5"
    return response
