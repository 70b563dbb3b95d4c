"""A far phone's link. Chromium's own emulation delays replies, but not what a stream pushes."""

import socket
import time
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

from tests.browser.relay import Relay

ROUND_TRIP_MS = 150
BYTES_A_SECOND = 200_000


class SlowLink(Relay):
    received = 0
    """Bytes from the site."""

    def _forward(self, source, sink):
        under_way, free = SimpleQueue(), 0
        Thread(target=_deliver, args=(under_way, sink), daemon=True).start()
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            is_from_site = source.getpeername()[1] == self.to_port
            while data := source.recv(65536):
                self.received += len(data) if is_from_site else 0
                free = max(free, time.monotonic()) + len(data) / BYTES_A_SECOND
                under_way.put((free + ROUND_TRIP_MS / 2000, data))
        under_way.put(None)


def _deliver(under_way, sink):
    with suppress(OSError):
        for due, data in iter(under_way.get, None):
            time.sleep(max(0, due - time.monotonic()))
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)
