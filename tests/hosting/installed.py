"""Installs the project as its users do. It needs a package index, so it runs only when named."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.api.test_live import bot_for
from tests.hosting.evening import AT_PEACE
from tests.plumbing.server import Site

CHECKOUT = Path(__file__).parents[2]
UV = [sys.executable, "-m", "uv", "--quiet"]


def run(*command, cwd=None):
    subprocess.run(command, cwd=cwd, check=True, timeout=400)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it is now, committed or not."""
    copy = tmp_path_factory.mktemp("repository") / "roundkeeper"
    shutil.copytree(
        CHECKOUT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "node_modules")
    )
    shutil.copy(CHECKOUT / ".gitignore", copy)
    author = ["-c", "user.name=Test", "-c", "user.email=test@table.test"]
    for command in [["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Everything"]]:
        run("git", *command, cwd=copy)
    return copy


def from_git(repository, programs):
    run(programs / "pip", "install", "-q", "--no-compile", f"git+{repository.as_uri()}")


def lowest_versions(repository, programs):
    """A wheel, and the oldest release of each dependency that pyproject.toml allows."""
    install = [*UV, "pip", "install", "--python", programs / "python"]
    run(*install, "--resolution=lowest-direct", "-r", repository / "pyproject.toml")
    run(*UV, "build", "--wheel", "--out-dir", ".", repository)
    run(*install, "--no-deps", *Path().glob("roundkeeper-*.whl"))


@pytest.fixture
def install(repository, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    programs = tmp_path / "environment" / "bin"

    def site_from(installer):
        run(sys.executable, "-m", "venv", programs.parent)
        installer(repository, programs)
        site = Site(tmp_path)
        site.command = lambda *arguments: [programs / "roundkeeper", *arguments]
        del site.environment["DJANGO_SETTINGS_MODULE"]
        return site

    return site_from


def spend_an_evening(site, begin, folder):
    """Serves, plays, exports and imports."""
    site.start()
    try:
        evening = begin(site)
        assets = re.findall(r'"(/static/[^"]+)"', evening.page())
        fetched = "".join(evening.gm.get(path).raise_for_status().text for path in assets)
        assert ("--accent" in fetched, "htmx:sse" in fetched) == (True, True)
        with evening.watching() as screen:
            assert (evening.play().status_code, evening.truce().status_code) == (204, 204)
            screen.until(AT_PEACE)
        assert evening.gm.get("/api/openapi.json").json()["paths"]
        with bot_for(site, evening.gm) as bot:
            assert len(bot.get("campaigns").json()["items"]) == 1
        evening.gm.get(f"{evening.home}lab/").raise_for_status()

        folder.mkdir()
        whole, foes = folder / "campaign.json", folder / "foes.xlsx"
        campaign = evening.home.split("/")[2]
        succeeds(site, "export", campaign, foes, "--bestiary")
        assert "0 new, 0 changed" in succeeds(
            site, "import", foes, "--into", campaign, "--bestiary"
        )
        succeeds(site, "export", campaign, whole)
        copy = re.search(r"as campaign (\d+)", succeeds(site, "import", whole))[1]
        fight = re.search(rf"/c/{copy}/fights/\d+/", evening.gm.get(f"/c/{copy}/").text)[0]
        assert AT_PEACE in evening.gm.get(fight).text
    finally:
        site.stop()


def succeeds(site, *arguments):
    result = site.run(*arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_pip_installs_it_from_git(install, begin, tmp_path):
    spend_an_evening(install(from_git), begin, tmp_path / "files")


def test_the_lowest_versions_work_on_both_databases(install, begin, postgres_url, tmp_path):
    site = install(lowest_versions)
    spend_an_evening(site, begin, tmp_path / "from-sqlite")
    site.environment["DATABASE_URL"] = postgres_url
    spend_an_evening(site, begin, tmp_path / "from-postgresql")


@pytest.mark.parametrize("system", ["pc-windows-msvc", "apple-darwin"])
@pytest.mark.parametrize("processor", ["x86_64", "aarch64"])
def test_other_machines_need_no_compiler(system, processor):
    machine = ["--python-platform", f"{processor}-{system}", "--only-binary", ":all:"]
    run(*UV, "pip", "compile", *machine, CHECKOUT / "pyproject.toml")
