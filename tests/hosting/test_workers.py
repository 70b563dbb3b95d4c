"""Several processes on one PostgreSQL database."""

import re
import socket
from contextlib import ExitStack

import pytest

from tests.hosting.evening import AT_PEACE, AT_WAR, SHARED_KEY, eventually, refused
from tests.plumbing.server import Site

psycopg = pytest.importorskip("psycopg", exc_type=ImportError)


@pytest.fixture
def two_machines(own_postgres, start_site, begin):
    """A fight begun on one, and the other."""
    shared = {"DATABASE_URL": own_postgres.new_database(), "ROUNDKEEPER_SECRET_KEY": SHARED_KEY}
    return begin(start_site(**shared)), start_site(**shared)


def test_steps_starts_and_lost_seats_reach_the_other_machine(two_machines):
    evening, other = two_machines
    with other.client(cookies=evening.gm.cookies) as gm, other.client() as phone:
        with gm.listening(f"{evening.fight}stream/") as screen:
            screen.until(AT_WAR)
            evening.truce()
            screen.until(AT_PEACE)
            evening.gm.act(f"{evening.fight}undo/")
            screen.until(AT_WAR)
        phone.submit(evening.invitation(), name="Pat")
        people = evening.gm.get(f"{evening.home}people/").text
        pat = re.findall(rf"{evening.home}people/\d+/", people)[-1]
        with phone.listening(f"{evening.fight}stream/") as screen:
            evening.gm.act(f"{evening.fight}end/", regardless="true")
            foe = re.search(r'name="foe" value="(\d+)"', evening.gm.get(evening.home).text)[1]
            evening.gm.act(f"{evening.home}quick-fight/", foe=foe, count=1)
            screen.until("event:visit")
            evening.gm.submit(f"{pat}remove/")
            assert "event:reload" in screen.to_the_end()


def test_both_machines_outlive_a_crash_of_the_database(two_machines, own_postgres):
    evening, other = two_machines
    with other.client(cookies=evening.gm.cookies) as gm:
        with gm.listening(f"{evening.fight}stream/") as screen:
            evening.truce()
            screen.until(AT_PEACE)
            own_postgres.stop()
            tap, page = evening.truce(False), gm.get(evening.fight)
            assert (tap.status_code, page.status_code, gm.get("/healthz").status_code) == (503,) * 3
            assert 'class="toast error">The database is not answering' in tap.text
            assert "<h1>The database is not answering" in page.text
            assert "not answering" in gm.get("/api/docs").json()["detail"]
            assert refused(other.run("serve", "--port", "0"), "Cannot reach the database")
            own_postgres.start()
            screen.to_the_end()  # A browser now connects again.
        eventually(lambda: evening.gm.get("/healthz").is_success)
        with gm.listening(f"{evening.fight}stream/") as screen:
            screen.until(AT_PEACE)
            assert evening.truce(False).status_code == 204
            screen.until(AT_WAR)


def test_workers_each_listen_once_and_all_stop_at_ctrl_c(postgres_url, start_site, begin):
    evening = begin(start_site("--workers", "2", DATABASE_URL=postgres_url))
    listening = (
        "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND query ~ '^LI'"
    )
    with psycopg.connect(postgres_url, autocommit=True) as database, ExitStack() as stack:
        eventually(lambda: len(database.execute(listening).fetchall()) == 2)
        screens = [stack.enter_context(evening.watching()) for _ in range(8)]
        evening.truce()
        for screen in screens:
            screen.until(AT_PEACE)
        evening.site.stop()
        for screen in screens:
            screen.to_the_end()
        eventually(lambda: database.execute(listening).fetchall() == [])


def test_workers_give_up_the_port_when_their_parent_is_killed(postgres_url, start_site):
    site = start_site("--workers", "2", DATABASE_URL=postgres_url)
    site.process.kill()

    def is_free():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", site.port)) != 0

    eventually(is_free)


@pytest.mark.parametrize(
    ("options", "settings", "words"),
    [
        (["--workers", "2"], {}, "Several workers need PostgreSQL"),
        (["--workers", "0"], {}, "from 1 to 64"),
        (["--host", "127.0.0.2"], {}, "--host is for a site with ROUNDKEEPER_URL"),
        ([], {"ROUNDKEEPER_URL": "http://table.test"}, "must be an https address"),
        ([], {"ROUNDKEEPER_SECRET_KEY": "swordfish"}, "at least 50 characters"),
        ([], {"DATABASE_URL": "sqlite:///elsewhere"}, "must begin with postgres://"),
    ],
)
def test_what_cannot_work_is_refused_in_words(tmp_path, options, settings, words):
    assert refused(Site(tmp_path, **settings).run("serve", "--port", "0", *options), words)
