"""uvicorn, as `roundkeeper serve` runs it."""

import socket
from contextlib import suppress

import uvicorn

from combat.encounters.streams import close_all
from combat.lab.workers import workers


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        close_all()  # Streams never end by themselves, and Ctrl-C would wait for them.
        workers.close()  # Nor should it wait for a forecast.
        await super().shutdown(sockets)


def run(listener: socket.socket) -> None:
    config = uvicorn.Config(
        "combat.site.asgi:application",
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,  # It would hold the tokens of invitations.
        server_header=False,
        timeout_keep_alive=120,  # A phone's next tap should find its connection still open.
        timeout_graceful_shutdown=2,
    )
    with suppress(KeyboardInterrupt):  # uvicorn raises it again once it has shut down.
        Server(config).run([listener])
