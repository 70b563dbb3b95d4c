"""Server-sent events that hold no thread and no database connection.

A view authorises the request and subscribes the stream that `with_streams` left in the request's
scope. The wrapper sends what is pushed to it after Django has returned.
"""

import asyncio
import time
import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, ASGISendEvent, Scope
from django.core.exceptions import BadRequest
from django.http import HttpRequest

Application = Callable[[Scope, ASGIReceiveCallable, ASGISendCallable], Awaitable[None]]

HEARTBEAT_SECONDS = 3
BACKLOG = 100
GZIP_WINDOW_BITS = 11
"""It shrinks a round to a quarter, for 18 kB of memory in each stream."""
SCOPE_KEY = "roundkeeper.stream"
HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]

_open: set["Stream"] = set()


def message(data: str, event: str = "") -> bytes:
    # Every kind of line break in users' text must begin a new data line, never a new field.
    lines = data.replace("\r", "\n").replace("\n", "\ndata:")
    return f"event:{event}\nid:1\ndata:{lines}\n\n".encode()


class Stream:
    """`send` and `close` may be called from any thread."""

    def __init__(self) -> None:
        self.on_close: Callable[[], None] | None = None
        self._loop = asyncio.get_running_loop()
        self._queue: asyncio.Queue[bytes | None] = asyncio.Queue()

    def send(self, data: bytes) -> None:
        # A screen that has stopped reading is let go. It catches up when it connects again.
        self._put(data if self._queue.qsize() < BACKLOG else None)
        time.sleep(0)  # Lets the event loop send it now, while this thread draws the next screen.

    def close(self) -> None:
        self._put(None)

    def _put(self, data: bytes | None) -> None:
        with suppress(RuntimeError):  # The server has already stopped.
            self._loop.call_soon_threadsafe(self._queue.put_nowait, data)

    async def pour(self, send: ASGISendCallable) -> None:
        await send(
            {"type": "http.response.start", "status": 200, "headers": HEADERS, "trailers": False}
        )
        data: bytes | None = message("", "beat")
        while data is not None:
            await send({"type": "http.response.body", "body": data, "more_body": True})
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    data = await self._queue.get()
            except TimeoutError:
                data = message("", "beat")
        await send({"type": "http.response.body", "body": b"", "more_body": False})


def stream_of(request: HttpRequest) -> Stream:
    stream: Stream | None = getattr(request, "scope", {}).get(SCOPE_KEY)
    if stream is None:
        raise BadRequest("Ask for this address with Accept: text/event-stream.")
    return stream


def with_streams(application: Application) -> Application:
    async def serve(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        headers = dict(scope["headers"]) if scope["type"] == "http" else {}
        if b"event-stream" not in headers.get(b"accept", b""):
            return await application(scope, receive, send)
        stream = Stream()

        async def unless_subscribed(event: ASGISendEvent) -> None:
            if stream.on_close is None:
                await send(event)

        try:
            await application({**scope, SCOPE_KEY: stream}, receive, unless_subscribed)  # type: ignore[arg-type]
            if stream.on_close:
                # Only a page's: some clients of the API read the socket without decoding it.
                packs = b"hx-request" in headers and b"gzip" in headers.get(b"accept-encoding", b"")
                await _hold_open(stream, receive, _gzipping(send) if packs else send)
        finally:
            if stream.on_close:
                stream.on_close()

    return serve


def _gzipping(send: ASGISendCallable) -> ASGISendCallable:
    """A round is more than TCP sends unacknowledged after a pause, so it would take two trips."""
    packer = zlib.compressobj(level=3, wbits=16 + GZIP_WINDOW_BITS, memLevel=3)

    async def packing(event: ASGISendEvent) -> None:
        if event["type"] == "http.response.start":
            event["headers"] = [*event["headers"], (b"content-encoding", b"gzip")]
        elif event["type"] == "http.response.body":
            flush = zlib.Z_SYNC_FLUSH if event["more_body"] else zlib.Z_FINISH
            event["body"] = packer.compress(event["body"]) + packer.flush(flush)
        await send(event)

    return packing


async def _hold_open(stream: Stream, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    hung_up = asyncio.ensure_future(receive())
    hung_up.add_done_callback(lambda _: stream.close())
    _open.add(stream)
    try:
        await stream.pour(send)
    finally:
        _open.discard(stream)
        hung_up.cancel()


def close_all() -> None:
    for stream in _open:
        stream.close()
