"""The real `roundkeeper serve`."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from combat.rules.registry import SYSTEMS
from combat.site import assets
from tests.plumbing import ON_POSTGRESQL
from tests.plumbing.server import Heard, Site


@pytest.fixture
def from_nothing(tmp_path):
    site = Site(tmp_path)
    site.start()
    yield site
    site.stop()


def test_the_first_start_is_private_compressed_and_strict(from_nothing):
    site = from_nothing
    with site.client() as visitor:
        page = visitor.get(site.owner_path)
        styles = visitor.get(re.search(r"/static/css/site\.\w{12}\.css", page.text)[0])
        manifest = visitor.get(re.search(r"/static/app\.\w{12}\.webmanifest", page.text)[0])
        missing = visitor.get("/nowhere/")
    assert page.headers["Content-Encoding"] == "gzip"
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert styles.headers["Content-Encoding"] == "br"
    assert "immutable" in styles.headers["Cache-Control"]
    assert "--accent" in styles.text
    assert manifest.headers["Content-Type"] == "application/manifest+json"
    assert manifest.json()["display"] == "browser"  # An app of its own has cookies of its own.
    assert (missing.status_code, "Nothing here" in missing.text) == (404, True)
    for path in [site.data, site.data / "secret-key", site.data / "roundkeeper.sqlite3"]:
        assert path.stat().st_mode & 0o077 == 0, path


def test_a_restart_keeps_the_owner_signed_in_and_prints_no_link(site):
    with site.client() as owner:
        owner.become_owner(site)
        site.restart()
        assert "Signed in as gwen" in owner.get("/").text
    assert "/welcome/" not in site.output


@pytest.mark.parametrize(("headers", "encoding"), [({"HX-Request": "true"}, "gzip"), ({}, None)])
def test_only_a_pages_stream_is_gzipped_and_no_message_waits_for_more(site, headers, encoding):
    with site.client(headers=headers) as gm:
        gm.become_owner(site)
        path = f"{gm.start_sample_fight()}stream/"
        with gm.stream("GET", path, headers={"Accept": "text/event-stream"}) as stream:
            assert stream.headers.get("Content-Encoding") == encoding
            Heard(stream).until('id="log"')


def test_an_oversized_request_is_refused(site):
    with site.client() as visitor:
        response = visitor.post("/sign-in/", content=bytes(32 * 2**20 + 1))
        assert (response.status_code, "32 MB" in response.text) == (413, True)
        assert visitor.get("/healthz").text == "ok\n"


def test_a_port_that_cannot_be_used_gets_a_plain_message(site, tmp_path):
    for port, reason in [(site.port, "it is in use"), (70000, "up to 65535")]:
        second = Site(tmp_path).run("serve", "--port", str(port))
        assert second.returncode == 1
        assert reason in second.stderr
        assert "Traceback" not in second.stderr


def test_of_phones_that_join_at_once_with_one_name_one_gets_it(site):
    def join(name):
        with site.client() as phone:
            response = phone.submit(link, name=name)
        return response.status_code, response.url.path.startswith("/c/")

    with site.client() as owner, ThreadPoolExecutor(6) as pool:
        owner.become_owner(site)
        home = owner.submit("/new/", name="Road", system=next(iter(SYSTEMS))).url.path
        link = re.search(r"/join/[\w-]+/", owner.get(f"{home}people/").text)[0]
        outcomes = list(pool.map(join, ["Ann", "ann", "ANN", "Bo", "bo", "Cy"]))
    site.stop()
    assert sorted(outcomes) == [(200, False)] * 3 + [(200, True)] * 3
    assert (site.data / "roundkeeper.sqlite3").exists() != ON_POSTGRESQL


def test_static_files_are_collected_again_only_when_they_change(settings, tmp_path):
    source, copy = tmp_path / "source" / "a.css", tmp_path / "collected" / "a.css"
    source.parent.mkdir()
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [source.parent], copy.parent
    source.write_text("first")
    assets.collect_if_changed()
    copy.write_text("left alone")
    assets.collect_if_changed()
    assert copy.read_text() == "left alone"
    source.write_text("second")
    assets.collect_if_changed()
    assert copy.read_text() == "second"
