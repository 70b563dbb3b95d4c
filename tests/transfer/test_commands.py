"""`roundkeeper export` and `roundkeeper import`."""

import pytest
from django.core.management import CommandError, call_command

from characters.campaigns.models import Campaign


@pytest.fixture
def stocked(found, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return found("wheel")


def test_a_campaign(stocked, outsider, capsys):
    call_command("export", "STOCKED")
    with pytest.raises(CommandError, match="already exists"):
        call_command("export", "stocked")
    with pytest.raises(CommandError, match="no owner yet"):
        call_command("import", "stocked.json")
    call_command("import", "stocked.json", "--gm", "Otto")
    copy = Campaign.objects.get(name="Stocked", members__user=outsider.user)
    assert f"as campaign {copy.pk}." in capsys.readouterr().out
    with pytest.raises(CommandError, match=f"(?s)Several are called.* {copy.pk}  Stocked"):
        call_command("export", "Stocked")


def test_a_character(stocked):
    foe = stocked.characters.first()
    call_command("export", "Stocked", "foe.json", "--character", foe.name)
    call_command("import", "foe.json", "--into", str(stocked.pk))
    assert [each.sheet for each in stocked.characters.filter(name=foe.name)] == [foe.sheet] * 2


def test_spreadsheets(stocked, tmp_path, capsys):
    call_command("export", "Stocked", "--armoury")
    call_command("import", "stocked-armoury.xlsx", "--into", "Stocked", "--armoury")
    assert "Imported: 0 new, 0 changed" in capsys.readouterr().out
    (tmp_path / "foes.csv").write_text("Name;Health\nOrc;50\n")
    arguments = ["import", "foes.csv", "--into", "Stocked", "--bestiary"]
    call_command(*arguments, "--preview")
    assert "Health: 50" in capsys.readouterr().out
    assert not stocked.characters.filter(name="Orc").exists()
    call_command(*arguments)
    assert stocked.characters.get(name="Orc").sheet.health == 50
    (tmp_path / "foes.csv").write_text("Name;Health\nOrc;none\n")
    with pytest.raises(CommandError, match="Row 2, Health: “none”"):
        call_command(*arguments)
