"""Runs Django under ASGI with one hop to a worker thread for each request.

Django's own handler starts a thread for each request, and so a new database connection, and hops
to it twice for each middleware. All of this site's views are synchronous, so a lasting pool of
threads takes the whole request instead.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

THREADS = 8


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.pool = ThreadPoolExecutor(THREADS, thread_name_prefix="request")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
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
            content = response.getvalue()  # type: ignore[attr-defined]
        whole = HttpResponse(content, status=response.status_code)
        whole.headers, whole.cookies = response.headers, response.cookies
        return whole
