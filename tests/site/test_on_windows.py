"""What `serve` does on Windows, as far as another system can show it."""

import re
import socket
import sys
from contextlib import ExitStack, suppress

import pytest

from tests.hosting.evening import eventually
from tests.plumbing.server import Site

# Every interface is loopback here, and the selector has room for only a few sockets.
AS_ON_WINDOWS = """
import asyncio, django
django.setup()
from combat.site import cli, network, server
network.EVERY_INTERFACE, network.lan_addresses = network.LOOPBACK, lambda: [network.LOOPBACK]
server.ON_WINDOWS, server.MOST_SELECTED = True, 5

class Announcing(asyncio.SelectorEventLoop):
    def __init__(self):
        print("The selector loop", flush=True)
        super().__init__()

asyncio.SelectorEventLoop = Announcing
cli.main()
"""


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("windows"), "--lan", PYTHONIOENCODING="cp1252")
    site.command = lambda *arguments: [sys.executable, "-c", AS_ON_WINDOWS, *arguments]
    site.start()
    yield site
    site.stop()


def test_the_qr_code_is_printed_whatever_the_code_page(windows):
    assert re.search("[█▀▄ ]{25}", windows.output)


def test_connections_past_the_selectors_limit_are_dropped_and_it_goes_on(windows):
    assert "The selector loop" in windows.output
    address = ("127.0.0.1", windows.port)
    with ExitStack() as held:
        *_, last = (held.enter_context(socket.create_connection(address, 10)) for _ in range(6))
        assert last.recv(1) == b""

    def answers():
        with socket.create_connection(address, 10) as visitor, suppress(ConnectionError):
            visitor.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            return visitor.recv(100).startswith(b"HTTP/1.1 200")

    eventually(answers)
