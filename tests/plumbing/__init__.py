"""Fixtures that run the real server, a real browser and a real PostgreSQL, all on loopback."""

import os
import socket

ON_POSTGRESQL = os.environ.get("TEST_DATABASE") == "postgresql"
HOST = "table.test"  # Unlike 127.0.0.1, a name is as insecure to a browser as a LAN address is.
PASSWORD = "a long way round"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
