"""Fixtures that start real servers, each on a copy of data that was made ready once."""

import secrets
import shutil
from contextlib import ExitStack, contextmanager

import pytest
from filelock import FileLock

from tests.plumbing import ON_POSTGRESQL, SHARED_FOLDER
from tests.plumbing.server import Site

FIRST_START = (
    "from django.core.management import call_command; call_command('migrate', verbosity=0);"
    "from combat.site.assets import collect_if_changed; collect_if_changed()"
)


class Sites:
    def __init__(self, folders, postgres):
        self.folders, self.postgres = folders, postgres
        self.settings = {"DJANGO_SETTINGS_MODULE": "tests.plumbing.quick_settings"}
        self.ready = Site(SHARED_FOLDER, **self.settings)
        with FileLock(SHARED_FOLDER / "lock"):
            if not (self.ready.data / "static" / "collected").exists():
                self.ready.run("shell", "--no-imports", "-c", FIRST_START).check_returncode()
        if postgres:
            self.ready_url = postgres.new_database()
            self._site(DATABASE_URL=self.ready_url).run("migrate").check_returncode()

    @contextmanager
    def running(self, *options, **settings):
        if self.postgres and "DATABASE_URL" not in settings:
            settings["DATABASE_URL"] = self.postgres.new_database(like=self.ready_url)
        site = self._site(*options, **settings)
        site.data.mkdir(mode=0o700)
        shutil.copytree(self.ready.data / "static", site.data / "static")
        (site.data / "secret-key").touch(mode=0o600)
        (site.data / "secret-key").write_text(secrets.token_urlsafe(50))
        if not settings.get("DATABASE_URL"):
            shutil.copy(self.ready.data / "roundkeeper.sqlite3", site.data)
        try:
            site.start()
            yield site
        finally:
            site.stop()

    def _site(self, *options, **settings):
        return Site(self.folders.mktemp("site"), *options, **self.settings | settings)


@pytest.fixture(scope="session")
def sites(request, tmp_path_factory):
    postgres = request.getfixturevalue("postgres") if ON_POSTGRESQL else None
    return Sites(tmp_path_factory, postgres)


@pytest.fixture(scope="session")
def shared_site(sites):
    """A site for all tests that need only a campaign of their own, and its owner's client."""
    with sites.running() as site, site.client() as client:
        client.become_owner(site)
        yield site, client


@pytest.fixture
def start_site(sites):
    """Starts a site with no owner yet, with any options of `serve` and environment variables."""
    with ExitStack() as running:
        yield lambda *options, **settings: running.enter_context(
            sites.running(*options, **settings)
        )


@pytest.fixture
def site(start_site):
    return start_site()
