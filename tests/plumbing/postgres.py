import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    initdb = shutil.which("initdb", path=os.pathsep.join([os.environ["PATH"], *map(str, debian)]))
    if not initdb:
        pytest.skip("Install PostgreSQL (apt install postgresql), or put its initdb on PATH.")
    return Path(initdb).resolve().parent


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture(scope="session")
def postgres():
    """The address of a throwaway PostgreSQL server, without a database's name."""
    programs, port, password = _programs(), _free_port(), secrets.token_hex(16)
    user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    with tempfile.TemporaryDirectory(prefix="roundkeeper-postgres-") as folder:

        def run(program, *arguments):
            command = [programs / program, "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, timeout=120)

        Path(folder, "password").write_text(password)
        if user:
            shutil.chown(folder, user)
            shutil.chown(Path(folder, "password"), user)
        account = ["-U", "keeper", "--auth=scram-sha-256", "--pwfile=password"]
        run("initdb", *account, "--encoding=UTF8", "--no-locale", "--no-sync")
        options = f"-h 127.0.0.1 -p {port} -c unix_socket_directories="
        run("pg_ctl", "start", "--wait", "-l", "log", "-o", options)
        yield f"postgres://keeper:{password}@127.0.0.1:{port}"
        run("pg_ctl", "stop", "--wait", "-m", "immediate")


@pytest.fixture
def postgres_url(postgres):
    """A DATABASE_URL for a new, empty database."""
    name = f"site_{secrets.token_hex(4)}"
    with psycopg.connect(f"{postgres}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{postgres}/{name}"
