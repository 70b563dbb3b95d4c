"""The data folder: what is lost from it, who may use it, and where Windows keeps it."""

import os
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from combat.data import folder, relocation
from combat.data.sqlite import DATABASE, read_only_uri
from tests.hosting.evening import refused, sql

NAMES = "SELECT name FROM campaigns_campaign"


def test_one_server_has_the_folder_and_leaves_one_whole_file(on_sqlite, tmp_path):
    site = on_sqlite.site
    for port in (site.port, 0):
        second = site.run("serve", "--port", str(port))
        assert refused(second, f"already running on the data in {site.data}")
        assert "--port" not in second.stderr
    site.process.kill()
    site.process.wait()
    for steps, stop in enumerate([signal.SIGINT, signal.SIGTERM, signal.SIGHUP], 2):
        site.start()
        assert on_sqlite.play().status_code == 204
        site.process.send_signal(stop)
        assert site.process.wait(20) == 0
        copy = shutil.copy(site.data / DATABASE, tmp_path / stop.name)
        assert sql(copy, "SELECT count(*) FROM encounters_step") == [(steps,)]


def test_sqlite_is_told_to_flush_the_drive_as_macos_needs(db):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL has its own settings.")
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchall() == [(1,)]


def test_a_lost_key_is_reported_once_and_a_first_key_is_not(tmp_path, capsys):
    first = folder.secret_key(tmp_path)
    (tmp_path / DATABASE).touch()
    assert (folder.secret_key(tmp_path), capsys.readouterr().err) == (first, "")
    (tmp_path / "secret-key").unlink()
    second = folder.secret_key(tmp_path)
    assert "secret-key was missing" in (said := capsys.readouterr().err)
    assert "everyone is signed out" in said
    assert (folder.secret_key(tmp_path), capsys.readouterr().err) == (second, "")
    assert second != first


@pytest.mark.parametrize("name", [r"\\nas\games\b.sqlite3", r"C:\Zoë\a?b #1 100%41.sqlite3"])
def test_sqlite_is_given_any_path_letter_for_letter(name, tmp_path, monkeypatch):
    """Here a path of Windows is just a file's name, so it opens only if it arrives unchanged."""
    monkeypatch.chdir(tmp_path)
    sql(name, "CREATE TABLE found (it)")
    with closing(sqlite3.connect(read_only_uri(PureWindowsPath(name)), uri=True)) as database:
        assert database.execute("SELECT name FROM sqlite_master").fetchall() == [("found",)]
        with pytest.raises(sqlite3.OperationalError, match="readonly"):
            database.execute("DROP TABLE found")


@pytest.fixture
def windows(tmp_path, monkeypatch):
    """Returns %LOCALAPPDATA%."""
    local = tmp_path / "AppData" / "Local"
    monkeypatch.setattr(folder, "sys", type("sys", (), {"platform": "win32"}))
    monkeypatch.setattr(folder.platformdirs, "user_data_path", lambda name, **_: local / name)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.delenv("ROUNDKEEPER_DATA")
    return local


def of_the_store(local, version):
    package = f"PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
    return local / "Packages" / package / "LocalCache" / "Local"


def left_by_0_2_0(place, *campaigns, at=0):
    """As after Ctrl-C, with everything still in the -wal."""
    (folder := place / "roundkeeper").joinpath("backups").mkdir(parents=True)
    (folder / "secret-key").write_text("key")
    (folder / "backups" / "daily.sqlite3").write_text("backup")
    with closing(sqlite3.connect(place / "open", isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE campaigns_campaign (name)")
        database.executemany("INSERT INTO campaigns_campaign VALUES (?)", zip(campaigns))
        for suffix in ("", "-wal"):
            os.utime(shutil.copy(place / f"open{suffix}", folder / f"{DATABASE}{suffix}"), (at, at))
    return folder


def test_windows_starts_outside_appdata(windows, tmp_path, capsys):
    assert folder.data_folder() == tmp_path / "roundkeeper-data"
    assert (windows.exists(), capsys.readouterr().err) == (False, "")


@pytest.mark.parametrize("redirected", [False, True])
def test_windows_brings_the_old_data_along_once(windows, redirected, capsys):
    old = left_by_0_2_0(of_the_store(windows, "3.12") if redirected else windows, "Road")
    new = folder.data_folder()
    assert f"copied from {old}" in capsys.readouterr().err
    assert sql(new / DATABASE, NAMES) == sql(old / DATABASE, NAMES) == [("Road",)]
    assert folder.secret_key(new) == "key"
    assert (new / "backups" / "daily.sqlite3").read_text() == "backup"
    sql(new / DATABASE, "UPDATE campaigns_campaign SET name = 'Since'")
    assert sql(folder.data_folder() / DATABASE, NAMES) == [("Since",)]


def test_of_several_old_folders_the_last_played_is_taken_and_the_rest_named(windows, capsys):
    older = left_by_0_2_0(windows, "Older", at=100)
    left_by_0_2_0(of_the_store(windows, "3.11"), "Newer", at=200)
    empty = left_by_0_2_0(of_the_store(windows, "3.12"), at=300)
    assert sql(folder.data_folder() / DATABASE, NAMES) == [("Newer",)]
    said = capsys.readouterr().err
    assert all(f"other data in {folder}." in said for folder in (older, empty))


def test_an_interrupted_move_is_begun_again(windows, tmp_path, monkeypatch):
    left_by_0_2_0(windows, "Road")

    def cut_off(path):
        path.write_bytes(b"half")
        raise KeyboardInterrupt

    with monkeypatch.context() as interrupted, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        interrupted.setattr(relocation, "flush_to_disk", cut_off)
        folder.data_folder()
    assert not (tmp_path / "roundkeeper-data").exists()
    new = folder.data_folder()
    assert (sql(new / DATABASE, NAMES), folder.secret_key(new)) == ([("Road",)], "key")


def test_data_is_not_moved_from_under_a_running_server(windows):
    with closing(sqlite3.connect(left_by_0_2_0(windows, "Road") / DATABASE)) as server:
        server.execute(NAMES).fetchall()
        with pytest.raises(ImproperlyConfigured, match="Stop the Roundkeeper there"):
            folder.data_folder()
