"""Installs the project as its users do. It needs a package index, so it runs only when named."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hosting.evening import AT_PEACE
from tests.plumbing.server import Site

CHECKOUT = Path(__file__).parents[2]


def run(*command, cwd=None):
    subprocess.run(command, cwd=cwd, check=True, timeout=400)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it is now, committed or not."""
    copy = tmp_path_factory.mktemp("repository") / "roundkeeper"
    shutil.copytree(CHECKOUT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    shutil.copy(CHECKOUT / ".gitignore", copy)
    author = ["-c", "user.name=Test", "-c", "user.email=test@table.test"]
    for command in [["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Everything"]]:
        run("git", *command, cwd=copy)
    return copy


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """A new environment. The two installs share it, so that dependencies are fetched once."""
    environment = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", environment)
    return environment / "bin"


@pytest.fixture(params=["git", "wheel"])
def installed(request, repository, programs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    source = f"git+{repository.as_uri()}"
    if request.param == "wheel":
        run(programs / "pip", "wheel", "-q", "--no-deps", repository)
        [source] = tmp_path.glob("roundkeeper-*.whl")
    run(programs / "pip", "install", "-q", "--no-compile", source)
    site = Site(tmp_path)
    site.command = lambda *arguments: [programs / "roundkeeper", *arguments]
    del site.environment["DJANGO_SETTINGS_MODULE"]
    try:
        site.start()
        yield site
    finally:
        site.stop()
        run(programs / "pip", "uninstall", "-qy", "roundkeeper")


def test_it_serves_a_sample_fight_with_its_styles_and_live_updates(installed, begin):
    evening = begin(installed)
    assets = re.findall(r'"(/static/[^"]+)"', evening.page())
    fetched = "".join(evening.gm.get(path).raise_for_status().text for path in assets)
    assert ("--accent" in fetched, "htmx:sse" in fetched) == (True, True)
    with evening.watching() as screen:
        assert (evening.play().status_code, evening.truce().status_code) == (204, 204)
        screen.until(AT_PEACE)
