import re
import sys

import pytest

from combat.site import cli


@pytest.fixture
def run(monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["roundkeeper", *arguments])
        monkeypatch.setattr("os.umask", lambda mask: None)
        cli.main()

    return run


def test_the_version_is_roundkeepers_and_not_djangos(run, capsys):
    run("--version")
    assert re.fullmatch(r"Roundkeeper \d+\.\d+\.\d+\n", capsys.readouterr().out)


def test_asking_for_a_superuser_leads_to_the_owners_link(run):
    with pytest.raises(SystemExit, match="link that makes the owner"):
        run("createsuperuser")
