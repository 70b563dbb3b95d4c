import io
import json
import os
import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest
from django.core.management import CommandError, call_command
from django.db import connections
from django.db.utils import ConnectionHandler
from environ import Env
from playwright.sync_api import expect

from combat.backups import taking
from combat.backups.moment import at_one_moment
from combat.backups.seal import is_broken, seal
from combat.data.sqlite import DATABASE
from combat.encounters.models import Step
from tests.formats.test_frozen import FOLDERS, backup_from
from tests.hosting.evening import (
    AT_PEACE,
    AT_WAR,
    add_unknown_migration,
    eventually,
    raise_format,
    refused,
    sql,
)
from tests.plumbing.browser import become_owner
from tests.plumbing.server import Site

STEPS = "SELECT count(*) FROM encounters_step"


@pytest.fixture
def within(settings, django_db_blocker):
    """Calls a function on a site's data, in a thread, which starts far sooner than a process."""

    def connected(url, work):
        connections["default"] = ConnectionHandler({"default": Env.db_url_config(url)})["default"]
        with closing(connections["default"]):
            return work()

    def within(site, work):
        settings.DATA_FOLDER = site.data
        url = site.environment["DATABASE_URL"] or f"sqlite:///{site.data}/roundkeeper.sqlite3"
        with django_db_blocker.unblock(), ThreadPoolExecutor() as pool:
            return pool.submit(connected, url, work).result()

    return within


@pytest.fixture
def run(within):
    """Returns what a command prints."""

    def run(site, *arguments):
        output = io.StringIO()
        within(site, lambda: call_command(*map(str, arguments), stdout=output))
        return output.getvalue()

    return run


@pytest.fixture
def stopped(run, tmp_path):
    """A site with fights in its data, and no server."""
    site = Site(tmp_path)
    site.data.mkdir()
    run(site, "restore", backup_from(FOLDERS[0], tmp_path))
    return site


@pytest.fixture
def everything_in(run):
    apps = ["campaigns", "equipment", "roster", "encounters", "sessions"]
    return lambda site: json.loads(run(site, "dumpdata", *apps))


def named_by(output):
    """The file that a command names last."""
    return Path(re.findall(r"\S+\.sqlite3", output)[-1])


def test_a_backup_is_restored_under_a_running_site_and_play_goes_on(
    evening, within, run, everything_in
):
    site = evening.site

    def tap_during_an_export():
        with at_one_moment():
            return Step.objects.count(), evening.play().status_code, Step.objects.count()

    assert within(site, tap_during_an_export) == (1, 204, 1)
    before = everything_in(site)
    backup = named_by(run(site, "backup"))
    with evening.watching() as screen:
        evening.play()
        evening.truce()
        screen.until(AT_PEACE)
        kept = named_by(run(site, "restore", backup))
        assert "event:reload" in screen.to_the_end()
    assert everything_in(site) == before
    assert sql(kept, STEPS)[0][0] == sql(backup, STEPS)[0][0] + 2
    assert sorted(backup.parent.iterdir()) == [backup, kept]
    assert {path.stat().st_mode & 0o077 for path in [backup, kept, kept.parent]} == {0}
    with evening.watching() as screen:
        screen.until(AT_WAR)
        assert (evening.play().status_code, evening.truce().status_code) == (204, 204)
        screen.until(AT_PEACE)


def test_each_tap_during_a_backup_and_a_restore_is_in_the_old_data_or_the_new(evening, run):
    site, enough = evening.site, Event()

    def tap():
        statuses = []
        while len(statuses) < 2000 and not enough.wait(0.01):
            statuses.append(evening.truce(len(statuses) % 2 == 0).status_code)
        return statuses

    with ThreadPoolExecutor() as pool:
        tapping = pool.submit(tap)
        try:
            backup = named_by(run(site, "backup"))
            kept = named_by(run(site, "restore", backup))
        finally:
            enough.set()
    assert set(tapping.result()) == {204}
    now = named_by(run(site, "backup"))
    [(restored,)], [(replaced,)], [(present,)] = (sql(each, STEPS) for each in [backup, kept, now])
    assert replaced > restored
    assert replaced + (present - restored) == 1 + len(tapping.result())  # The first is its start.


def test_an_open_page_shows_the_restored_fight(start_site, laptop, screens, run):
    site = start_site(DATABASE_URL="")
    become_owner(laptop, site)
    laptop.locator("[name=system][value=therion]").click()
    laptop.wait_for_selector("body[data-link=live]")
    backup = named_by(run(site, "backup"))
    truce = laptop.locator("[hx-post$='truce/']")
    truce.dispatch_event("click")
    expect(truce).to_have_text(AT_PEACE)
    run(site, "restore", backup)
    expect(truce).to_have_text(AT_WAR, timeout=15_000)


def test_what_is_not_a_sound_backup_is_refused_and_changes_nothing(
    stopped, tmp_path, run, everything_in
):
    site = stopped
    before, good = everything_in(site), named_by(run(site, "backup", tmp_path / "good.sqlite3"))
    whole = good.read_bytes()

    def sealed(spoil):
        return lambda path: (spoil(path), seal(path))

    spoilers = [
        (lambda path: path.unlink(), "There is no file"),
        (lambda path: path.write_text("Dear diary, " * 100), "damaged, or is not"),
        (lambda path: path.write_bytes(whole[: len(whole) // 2]), "damaged, or is not"),
        (lambda path: path.write_bytes(whole[:-100]), "damaged, or is not"),
        (lambda path: path.write_bytes(whole.replace(b"Gwen", b"Owen", 1)), "damaged, or is not"),
        (sealed(lambda path: sql(path, "UPDATE encounters_step SET record = x'00'")), "damaged"),
        (sealed(lambda path: sql(path, "DROP TABLE django_migrations")), "is not a Roundkeeper"),
        (sealed(add_unknown_migration), "newer release of Roundkeeper (migration encounters.0999"),
        (sealed(raise_format), "newer release of Roundkeeper (a fight in format 999)"),
    ]
    for spoil, words in spoilers:
        spoil(bad := shutil.copy(good, tmp_path / "bad"))
        with pytest.raises(CommandError, match=re.escape(words)):
            run(site, "restore", bad)
    with pytest.raises(CommandError, match="already exists"):
        run(site, "backup", good)
    with pytest.raises(CommandError, match="There is no folder"):
        run(site, "backup", tmp_path / "nowhere" / "a")
    assert (everything_in(site), good.read_bytes()) == (before, whole)
    assert list((site.data / "backups").iterdir()) == []


def test_no_changed_byte_and_no_cut_leaves_a_seal_whole(tmp_path):
    sql(path := tmp_path / "backup", "CREATE TABLE small (it)")
    seal(path)
    whole = path.read_bytes()
    assert (is_broken(path), sql(path, "PRAGMA integrity_check")) == (False, [("ok",)])
    places = [*range(120), *range(120, len(whole), 401), len(whole) - 1]
    changed = [whole[:n] + bytes([new]) + whole[n + 1 :] for n in places for new in (0, 2, 255)]
    for spoilt in {*changed, whole[:-1], whole[:-100], whole[:-4096], whole + b"\0"} - {whole}:
        path.write_bytes(spoilt)
        assert is_broken(path)


def test_a_backup_that_a_site_has_run_on_is_no_longer_held_to_its_seal(stopped, tmp_path, run):
    backup = named_by(run(stopped, "backup"))
    sql(backup, "PRAGMA journal_mode=WAL")
    sql(backup, "UPDATE campaigns_campaign SET name = 'Since'")
    run(stopped, "restore", backup)
    assert sql(stopped.data / DATABASE, "SELECT DISTINCT name FROM campaigns_campaign") == [
        ("Since",)
    ]


def spoilings(path):
    """Of a file with no checksum. SQLite's own check, when it only reads, passes each."""
    whole = path.read_bytes()
    [(entries,)] = sql(path, "SELECT entries FROM encounters_step WHERE entries NOT NULL LIMIT 1")
    yield whole[:-100]
    yield whole.replace(entries[20:40], entries[20:39] + bytes([entries[39] ^ 1]))
    yield whole.replace(b"Half played", b"Half pl\xffyed")
    yield whole.replace(b'{"name": ', b'{"name"; ')


def test_damage_is_found_with_no_checksum_in_an_old_backup_or_the_database(stopped, tmp_path, run):
    old, live = backup_from(FOLDERS[0], tmp_path), stopped.data / DATABASE
    misnamed = old.read_bytes().replace(b'"rehearsal" bool', b'"rehearsel" bool')
    for spoilt in [*spoilings(old), misnamed]:
        old.write_bytes(spoilt)
        with pytest.raises(CommandError, match="damaged, or is not"):
            run(stopped, "restore", old)
    for spoilt in list(spoilings(live)):
        live.write_bytes(spoilt)
        with pytest.raises(CommandError, match="is damaged"):
            run(stopped, "backup")
    assert list((stopped.data / "backups").iterdir()) == []


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_lost_database_is_not_taken_for_a_new_site(stopped, run, lose):
    live, backup = stopped.data / DATABASE, named_by(run(stopped, "backup"))
    lose(live)
    for command in (["migrate"], ["backup"], ["export", "1"]):
        with pytest.raises(CommandError, match="missing or empty") as refusal:
            run(stopped, *command)
        assert f'roundkeeper restore "{backup}"' in str(refusal.value)
        assert "To start anew" in str(refusal.value)
    live.write_bytes(bytes(8192))
    with pytest.raises(CommandError, match=f"(?s)is damaged.*{backup.name}"):
        run(stopped, "migrate")
    lose(live)
    assert "replaced" not in run(stopped, "restore", backup)
    assert sql(live, STEPS) == sql(backup, STEPS)


def test_backups_of_an_empty_site_never_push_out_good_ones(settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER = tmp_path
    monkeypatch.setattr(taking, "take", Path.touch)
    good, *empty = (
        taking.folder() / f"daily-2020-01-{day:02}-120000-000.sqlite3" for day in range(1, 21)
    )
    sql(good, "CREATE TABLE campaigns_campaign AS SELECT 'Road' AS name")
    for path in empty:
        path.touch()
    latest = taking.take_and_prune(taking.DAILY)
    assert set(taking.folder().iterdir()) == {good, *empty[-13:], latest}


def test_a_damaged_database_is_set_aside_but_not_from_under_its_server(on_sqlite, run):
    site = on_sqlite.site
    backup, live = named_by(run(site, "backup")), site.data / "roundkeeper.sqlite3"
    [(page,)] = sql(live, "SELECT rootpage FROM sqlite_master WHERE name = 'encounters_entrant'")
    sql(live, "PRAGMA wal_checkpoint(TRUNCATE)")
    with live.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"rot" * 100)
    with pytest.raises(CommandError, match="damaged"):
        run(site, "backup")
    with pytest.raises(CommandError, match="Stop Roundkeeper"):
        run(site, "restore", backup)
    site.stop()
    assert b"rotrot" in named_by(run(site, "restore", backup)).read_bytes()
    site.start()
    assert on_sqlite.play().status_code == 204


def test_newer_data_is_refused_on_opening_and_at_start_until_a_backup_is_restored(on_sqlite, run):
    site = on_sqlite.site
    backup, live = named_by(run(site, "backup")), site.data / "roundkeeper.sqlite3"
    raise_format(live)
    for reply in [on_sqlite.gm.get(on_sqlite.fight), on_sqlite.play()]:
        assert (reply.status_code, "newer release" in reply.text) == (409, True)
    site.stop()
    assert refused(site.run("serve", "--port", "0"), "format 999")
    add_unknown_migration(live)
    assert refused(site.run("serve", "--port", "0"), "0999_from_the_future")
    run(site, "restore", backup)
    site.start()
    assert on_sqlite.play().status_code == 204


def test_either_database_is_backed_up_before_a_migration_and_daily(evening, run):
    site, backups = evening.site, evening.site.data / "backups"
    site.stop()
    run(site, "migrate", "axes", "zero")
    site.start()
    eventually(lambda: list(backups.glob("daily-*")))
    run(site, "migrate")  # With nothing to do, it takes no backup.
    _, older, daily = sorted(backups.iterdir())
    tables = "SELECT count(*) FROM sqlite_master WHERE name = 'axes_accessattempt'"
    assert (older.name[:16], sql(older, tables)) == ("before-migration", [(0,)])
    assert (daily.name[:5], sql(daily, tables), sql(daily, STEPS)) == ("daily", [(1,)], [(1,)])
    run(site, "restore", older)  # It is brought up to date on its way in.
    assert sql(named_by(run(site, "backup")), tables) == [(1,)]


def test_fourteen_daily_backups_are_kept_and_no_others_are_touched(settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER = tmp_path
    monkeypatch.setattr(taking, "take", Path.touch)
    old = [taking.folder() / f"daily-2020-01-{day:02}-120000-000.sqlite3" for day in range(1, 21)]
    others = [taking.folder() / "daily-mine.sqlite3", taking.new_path("before-restore")]
    (abandoned := taking.folder() / ".unfinished-abc").mkdir()
    for path in [*old, *others, abandoned]:
        path.touch()
        os.utime(path, (time.time() - 25 * 60 * 60,) * 2)
    taking.take_daily_if_due()
    taking.take_daily_if_due()
    left = set(taking.folder().iterdir())
    assert left & {*old, *others} == {*old[-13:], *others}
    assert len(left) == 14 + len(others)


def test_a_site_moves_to_postgresql_and_back(on_sqlite, postgres_url, tmp_path, run, everything_in):
    site = on_sqlite.site
    on_sqlite.play()
    site.stop()
    before, backup = everything_in(site), named_by(run(site, "backup"))
    site.environment["DATABASE_URL"] = postgres_url
    with pytest.raises(CommandError, match="nothing to back up"):
        run(site, "backup")
    assert "replaced" not in run(site, "restore", backup)
    assert everything_in(site) == before
    site.start()
    assert on_sqlite.play().status_code == 204
    assert on_sqlite.gm.start_sample_fight() != on_sqlite.fight
    laptop = Site(tmp_path)
    laptop.run("restore", named_by(site.run("backup").stdout)).check_returncode()
    assert everything_in(laptop) == everything_in(site) != before
