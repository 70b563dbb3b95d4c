import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.hosting.evening import AT_PEACE, AT_WAR, everything_in, refused, sql
from tests.plumbing.browser import become_owner

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's prlimit.")


def leave_room(site, size):
    """No file of the server's can now grow past this size."""
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def fill_disk(site):
    # Room for one page and a half, so that a step is cut off while it is being written.
    sql(site.data / "roundkeeper.sqlite3", "PRAGMA wal_checkpoint(TRUNCATE)")
    leave_room(site, 6000)


@pytest.fixture
def site(start_site):
    """With the real settings, since the quick ones write files of their own."""
    return start_site(DATABASE_URL="", DJANGO_SETTINGS_MODULE="combat.site.settings")


def test_a_full_disk_is_explained_and_leaves_the_fight_whole(site, begin):
    evening = begin(site)
    evening.play()
    before = everything_in(site)
    fill_disk(site)
    tap = evening.truce()
    form = evening.gm.submit("/new/", name="No room", system="therion")
    assert (tap.status_code, form.status_code) == (503, 503)
    assert "<h1>The server’s disk is full" in form.text
    assert "disk is full" in site.output
    assert AT_WAR in evening.page()
    assert everything_in(site) == before
    leave_room(site, resource.RLIM_INFINITY)
    assert (evening.play().status_code, evening.truce().status_code) == (204, 204)
    site.restart()
    assert AT_PEACE in evening.page()
    assert sql(site.data / "roundkeeper.sqlite3", "PRAGMA integrity_check") == [("ok",)]


def test_a_command_leaves_no_file_on_a_full_disk(on_sqlite, tmp_path):
    site = on_sqlite.site

    def leave_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    for arguments in (["export", "1"], ["backup"]):
        command = site.command(*arguments, tmp_path / "copy")
        options = {"env": site.environment, "capture_output": True, "text": True}
        result = subprocess.run(command, preexec_fn=leave_little_room, check=False, **options)
        assert refused(result, "Cannot")
        assert list(tmp_path.iterdir()) == []


def test_the_fight_page_says_that_the_disk_is_full(site, laptop, screens):
    screens.allow("status of 503")
    become_owner(laptop, site)
    laptop.locator("[name=system][value=therion]").click()
    laptop.wait_for_selector("body[data-link=live]")
    fill_disk(site)
    laptop.locator("[hx-post$='truce/']").dispatch_event("click")
    expect(laptop.locator("#toasts")).to_contain_text("disk is full")
    leave_room(site, resource.RLIM_INFINITY)
