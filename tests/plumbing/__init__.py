"""Fixtures that run the real server, a real browser and a real PostgreSQL, all on loopback."""

import os
import socket
import tempfile
from pathlib import Path

ON_POSTGRESQL = os.environ.get("TEST_DATABASE") == "postgresql"
HOST = "table.test"  # Unlike 127.0.0.1, a name is as insecure to a browser as a LAN address is.
PASSWORD = "a long way round"

# What is made ready once for all of a run's processes. CI names one folder for all of its runs.
if "TEST_SHARED_FOLDER" not in os.environ:
    _shared = tempfile.TemporaryDirectory(prefix="roundkeeper-shared-")
    os.environ["TEST_SHARED_FOLDER"] = _shared.name
SHARED_FOLDER = Path(os.environ["TEST_SHARED_FOLDER"])


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
