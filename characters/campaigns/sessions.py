"""Keeps each browser that is in use signed in."""

import time
from datetime import timedelta

from django.http import HttpRequest

RENEW_AFTER = timedelta(days=7)
RENEWED = "renewed"


def renew(request: HttpRequest, **_signal: object) -> None:
    """Any change to a session starts its year again, and sends its cookie again."""
    request.session[RENEWED] = int(time.time())


def keep_signed_in(request: HttpRequest) -> None:
    """Now and then, since it costs a write. Never for a stream, whose reply sets no cookie."""
    due = time.time() - request.session.get(RENEWED, 0) > RENEW_AFTER.total_seconds()
    if due and "event-stream" not in request.headers.get("Accept", ""):
        renew(request)
