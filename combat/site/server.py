"""uvicorn, as `roundkeeper serve` runs it: in this process, or in several that share one socket."""

import asyncio
import multiprocessing
import signal
import socket
import sys
from contextlib import suppress
from multiprocessing.connection import wait

import django
import uvicorn
from django.conf import settings
from django.core.management import CommandError
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.server import HANDLED_SIGNALS

from combat.encounters.live.streams import close_all
from combat.lab.workers import workers as forecasters

ON_WINDOWS = sys.platform == "win32"
# Windows' usual loop stops listening for good after one failed accept (CPython issue 93821).
SELECTOR_LOOP = "asyncio:SelectorEventLoop"
# There the selector loop dies if it is given more than 512 sockets to watch.
MOST_SELECTED = 500


class CappedProtocol(HttpToolsProtocol):
    """uvicorn's own limit answers 503, and so leaves a silent connection open."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > MOST_SELECTED:
            transport.abort()


class Server(uvicorn.Server):
    async def on_tick(self, counter: int) -> bool:
        parent = multiprocessing.parent_process()
        orphaned = parent is not None and not parent.is_alive()  # It would keep the port for ever.
        return orphaned or await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        close_all()  # Streams never end by themselves, and Ctrl-C would wait for them.
        forecasters.close()  # Nor should it wait for a forecast.
        await super().shutdown(sockets)


def run(listener: socket.socket) -> None:
    # A worker imports this file before its models.
    from combat.encounters.live import broadcast, relay

    config = uvicorn.Config(
        "combat.site.asgi:application",
        loop=SELECTOR_LOOP if ON_WINDOWS else "auto",
        http=CappedProtocol if ON_WINDOWS else "auto",
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,  # It would hold the tokens of invitations.
        server_header=False,
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        timeout_keep_alive=120,  # A phone's next tap should find its connection still open.
        timeout_graceful_shutdown=2,
    )
    _stop_as_for_ctrl_c()
    with suppress(KeyboardInterrupt):  # uvicorn raises it again once it has shut down.
        relay.start(broadcast.hear)
        Server(config).run([listener])


def run_workers(listener: socket.socket, count: int) -> None:
    """uvicorn's own supervisor cannot run our `Server`. If one worker dies, all of them stop."""
    spawn = multiprocessing.get_context("spawn")
    arguments = [listener, settings.ALLOWED_HOSTS, settings.LAN_ORIGIN]
    workers = [spawn.Process(target=_work, args=arguments) for _ in range(count)]
    for worker in workers:
        worker.start()
    _stop_as_for_ctrl_c()
    try:
        with suppress(KeyboardInterrupt):
            wait([worker.sentinel for worker in workers])
            raise CommandError("A worker has died, so Roundkeeper has stopped.")
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _stop_as_for_ctrl_c() -> None:
    """SIGTERM and Ctrl-Break would otherwise end the process before `serve` has tidied up."""
    for each in HANDLED_SIGNALS:
        signal.signal(each, signal.default_int_handler)
    # So would closing the terminal. Under nohup, that stays ignored.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _work(listener: socket.socket, hosts: list[str], lan_origin: str) -> None:
    django.setup(set_prefix=False)
    settings.ALLOWED_HOSTS, settings.LAN_ORIGIN = hosts, lan_origin
    run(listener)
