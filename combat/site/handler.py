"""Runs Django under ASGI with one hop to a worker thread for each request.

Django's own handler starts a thread for each request, and so a new database connection, and hops
to it twice for each middleware. All of this site's views are synchronous, so a lasting pool of
threads takes the whole request instead.

Passing a turn takes the server 7.5 ms of processor time with it, and 12 with Django's own
(`python -m tests.benchmarks cpu`). tests/site/test_stock_django.py compares their replies.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import IO

from asgiref.typing import ASGIReceiveCallable, ASGIReceiveEvent, ASGISendCallable, Scope
from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted, RequestDataTooBig
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse

LARGEST_REQUEST_MB = 32


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.pool = ThreadPoolExecutor(settings.REQUEST_THREADS, thread_name_prefix="request")

    async def __call__(
        self, scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        try:
            body = await self.read_body(_limited(receive))
        except RequestAborted:
            return
        except RequestDataTooBig:
            reason = f"That is too large: the limit is {LARGEST_REQUEST_MB} MB."
            await self.send_response(HttpResponse(reason, status=413), send)
            return
        with body:
            loop = asyncio.get_running_loop()
            response = await loop.run_in_executor(self.pool, self.respond, scope, body)
        await self.send_response(response, send)

    def respond(self, scope: Scope, body: IO[bytes]) -> HttpResponse:
        """The whole response in memory, so that the event loop never waits on a file."""
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = refusal if request is None else self.get_response(request)
        assert response is not None
        with closing(response):
            content = response.getvalue()
        whole = HttpResponse(content, status=response.status_code)
        whole.headers, whole.cookies = response.headers, response.cookies
        return whole


def _limited(receive: ASGIReceiveCallable) -> ASGIReceiveCallable:
    """Django writes a body of any size to disk before it looks at who sent it."""
    size = 0

    async def counting() -> ASGIReceiveEvent:
        nonlocal size
        event = await receive()
        if event["type"] == "http.request":
            size += len(event.get("body", b""))
        if size > LARGEST_REQUEST_MB * 2**20:
            raise RequestDataTooBig
        return event

    return counting
