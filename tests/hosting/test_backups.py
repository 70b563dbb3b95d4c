import os
import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from playwright.sync_api import expect

from combat.site.backups import taking
from tests.hosting.evening import (
    AT_PEACE,
    AT_WAR,
    add_unknown_migration,
    eventually,
    everything_in,
    raise_format,
    refused,
    sql,
)
from tests.plumbing.browser import become_owner
from tests.plumbing.server import Site

STEPS = "SELECT count(*) FROM encounters_step"


def named_by(result):
    """The file that a command names last."""
    assert result.returncode == 0, result.stderr
    return Path(re.findall(r"\S+\.sqlite3", result.stdout)[-1])


def test_a_backup_is_restored_under_a_running_site_and_play_goes_on(evening):
    site = evening.site
    assert evening.play().status_code == 204
    before = everything_in(site)
    backup = named_by(site.run("backup"))
    with evening.watching() as screen:
        evening.play()
        evening.truce()
        screen.until(AT_PEACE)
        kept = named_by(site.run("restore", backup))
        assert "event:reload" in screen.to_the_end()
    assert everything_in(site) == before
    assert sql(kept, STEPS)[0][0] == sql(backup, STEPS)[0][0] + 2
    assert sorted(backup.parent.iterdir()) == [backup, kept]
    assert {path.stat().st_mode & 0o077 for path in [backup, kept, kept.parent]} == {0}
    with evening.watching() as screen:
        screen.until(AT_WAR)
        assert (evening.play().status_code, evening.truce().status_code) == (204, 204)
        screen.until(AT_PEACE)


def test_each_tap_during_a_backup_and_a_restore_is_in_the_old_data_or_the_new(evening):
    site, enough = evening.site, Event()

    def tap():
        statuses = []
        while len(statuses) < 2000 and not enough.wait(0.01):
            statuses.append(evening.truce(len(statuses) % 2 == 0).status_code)
        return statuses

    with ThreadPoolExecutor() as pool:
        tapping = pool.submit(tap)
        try:
            backup = named_by(site.run("backup"))
            kept = named_by(site.run("restore", backup))
        finally:
            enough.set()
    assert set(tapping.result()) == {204}
    now = named_by(site.run("backup"))
    [(restored,)], [(replaced,)], [(present,)] = (sql(each, STEPS) for each in [backup, kept, now])
    assert replaced > restored
    assert replaced + (present - restored) == 1 + len(tapping.result())  # The first is its start.


def test_an_open_page_shows_the_restored_fight(start_site, laptop, screens):
    site = start_site(DATABASE_URL="")
    become_owner(laptop, site)
    laptop.locator("[name=system][value=therion]").click()
    laptop.wait_for_selector("body[data-link=live]")
    backup = named_by(site.run("backup"))
    truce = laptop.locator("[hx-post$='truce/']")
    truce.dispatch_event("click")
    expect(truce).to_have_text(AT_PEACE)
    site.run("restore", backup)
    expect(truce).to_have_text(AT_WAR, timeout=15_000)


def test_what_is_not_a_sound_backup_is_refused_and_changes_nothing(on_sqlite, tmp_path):
    site = on_sqlite.site
    before, good = everything_in(site), named_by(site.run("backup", tmp_path / "good.sqlite3"))
    whole = good.read_bytes()
    spoilers = [
        (lambda path: path.unlink(), "There is no file"),
        (lambda path: path.write_text("Dear diary, " * 100), "damaged, or is not"),
        (lambda path: path.write_bytes(whole[: len(whole) // 2]), "damaged, or is not"),
        (lambda path: sql(path, "UPDATE encounters_step SET record = x'00'"), "damaged, or is not"),
        (lambda path: sql(path, "DROP TABLE django_migrations"), "is not a Roundkeeper backup"),
        (add_unknown_migration, "newer release of Roundkeeper (migration encounters.0999"),
        (raise_format, "newer release of Roundkeeper (a fight in format 999)"),
    ]
    for spoil, words in spoilers:
        spoil(bad := shutil.copy(good, tmp_path / "bad"))
        assert refused(site.run("restore", bad), words)
    assert refused(site.run("backup", good), "already exists")
    assert refused(site.run("backup", tmp_path / "nowhere" / "a"), "There is no folder")
    assert (everything_in(site), good.read_bytes()) == (before, whole)
    assert list((site.data / "backups").iterdir()) == []


def test_a_damaged_database_is_set_aside_but_not_from_under_its_server(on_sqlite):
    site = on_sqlite.site
    backup, live = named_by(site.run("backup")), site.data / "roundkeeper.sqlite3"
    [(page,)] = sql(live, "SELECT rootpage FROM sqlite_master WHERE name = 'encounters_entrant'")
    sql(live, "PRAGMA wal_checkpoint(TRUNCATE)")
    with live.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"rot" * 100)
    assert refused(site.run("backup"), "damaged")
    assert refused(site.run("restore", backup), "Stop Roundkeeper")
    site.stop()
    assert b"rotrot" in named_by(site.run("restore", backup)).read_bytes()
    site.start()
    assert on_sqlite.play().status_code == 204


def test_newer_data_is_refused_on_opening_and_at_start_until_a_backup_is_restored(on_sqlite):
    site = on_sqlite.site
    backup, live = named_by(site.run("backup")), site.data / "roundkeeper.sqlite3"
    raise_format(live)
    for reply in [on_sqlite.gm.get(on_sqlite.fight), on_sqlite.play()]:
        assert (reply.status_code, "newer release" in reply.text) == (409, True)
    site.stop()
    assert refused(site.run("serve", "--port", "0"), "format 999")
    add_unknown_migration(live)
    assert refused(site.run("serve", "--port", "0"), "0999_from_the_future")
    site.run("restore", backup)
    site.start()
    assert on_sqlite.play().status_code == 204


def test_sqlite_is_backed_up_before_a_migration_and_daily(on_sqlite):
    site, backups = on_sqlite.site, on_sqlite.site.data / "backups"
    site.stop()
    assert site.run("migrate", "axes", "zero").returncode == 0
    site.start()
    eventually(lambda: list(backups.glob("daily-*")))
    site.restart()
    _, older, daily = sorted(backups.iterdir())
    tables = "SELECT count(*) FROM sqlite_master WHERE name = 'axes_accessattempt'"
    assert (older.name[:16], sql(older, tables)) == ("before-migration", [(0,)])
    assert (daily.name[:5], sql(daily, tables), sql(daily, STEPS)) == ("daily", [(1,)], [(1,)])
    site.run("restore", older)  # It is brought up to date on its way in.
    assert sql(site.data / "roundkeeper.sqlite3", tables) == [(1,)]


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


def test_a_site_moves_to_postgresql_and_back(on_sqlite, postgres_url, tmp_path):
    site = on_sqlite.site
    on_sqlite.play()
    site.stop()
    before, backup = everything_in(site), named_by(site.run("backup"))
    site.environment["DATABASE_URL"] = postgres_url
    assert refused(site.run("backup"), "nothing to back up")
    assert "replaced" not in site.run("restore", backup).stdout
    assert everything_in(site) == before
    site.start()
    assert on_sqlite.play().status_code == 204
    assert on_sqlite.gm.start_sample_fight() != on_sqlite.fight
    laptop = Site(tmp_path)
    laptop.run("restore", named_by(site.run("backup")))
    assert everything_in(laptop) == everything_in(site) != before
