import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.conf import settings

from tests.plumbing import ON_POSTGRESQL, free_port


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    initdb = shutil.which("initdb", path=os.pathsep.join([os.environ["PATH"], *map(str, debian)]))
    if not initdb:
        pytest.skip("Install PostgreSQL (apt install postgresql), or put its initdb on PATH.")
    return Path(initdb).resolve().parent


class Cluster:
    """A throwaway PostgreSQL server."""

    def __init__(self, folder):
        self.folder, self.programs = folder, _programs()
        self.port, self.password = free_port(), secrets.token_hex(16)
        self.url = f"postgres://keeper:{self.password}@127.0.0.1:{self.port}"
        is_root = os.name == "posix" and os.geteuid() == 0
        self.user = "postgres" if is_root else None  # It refuses to run as root.
        Path(folder, "password").write_text(self.password)
        if self.user:
            shutil.chown(folder, self.user)
            shutil.chown(Path(folder, "password"), self.user)
        account = ["-U", "keeper", "--auth=scram-sha-256", "--pwfile=password"]
        self._run("initdb", *account, "--encoding=UTF8", "--no-locale", "--no-sync")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories= -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "-l", "log", "-o", options)

    def stop(self):
        if Path(self.folder, "data", "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "-m", "immediate")

    def new_database(self, like=None):
        """A DATABASE_URL for a new database: empty, or a copy of the one at that URL."""
        import psycopg  # Windows on ARM can import it only once PostgreSQL is installed.

        name = f"site_{secrets.token_hex(4)}"
        template = like.rpartition("/")[2] if like else "template1"
        with psycopg.connect(f"{self.url}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{self.url}/{name}"

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, timeout=120)


@contextmanager
def running_cluster():
    with tempfile.TemporaryDirectory(prefix="roundkeeper-postgres-") as folder:
        cluster = Cluster(folder)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()


@pytest.fixture(scope="session")
def postgres():
    with running_cluster() as cluster:
        yield cluster


@pytest.fixture
def own_postgres():
    """A server that the test may stop."""
    with running_cluster() as cluster:
        yield cluster


@pytest.fixture
def postgres_url(postgres):
    return postgres.new_database()


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """With TEST_DATABASE=postgresql, each pytest process has a server of its own."""
    if ON_POSTGRESQL:
        cluster = request.getfixturevalue("postgres")
        settings.DATABASES["default"].update(
            HOST="127.0.0.1", PORT=cluster.port, USER="keeper", PASSWORD=cluster.password
        )
