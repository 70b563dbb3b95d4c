"""One character goes out and comes in."""

import json

import pytest
from django.urls import reverse

from characters.roster.characters import add_sample_party, create_character, stock_bestiary
from combat.transfer.character import export_character, import_character
from combat.transfer.files import BadFile

WOLF = {"format": 1, "kind": "character", "system": "jorune", "name": "Wolf"}


def test_everyone_comes_back_the_same(played, make_campaign, system):
    elsewhere = make_campaign(system)
    party, foes = (played.campaign.characters.filter(is_foe=foe) for foe in (False, True))
    for original in [*party, *foes[:2]]:
        file = export_character(original).content
        assert played.campaign.rules.sheet(**json.loads(file)["sheet"]) == original.sheet
        copy = import_character(elsewhere, file)
        assert (copy.sheet, copy.state, copy.orders) == (
            original.sheet,
            original.state,
            original.orders,
        )
        assert (copy.player, copy.held_by) == (None, None)
        assert export_character(copy).content == file
        assert {gear.item.campaign for gear in copy.gear.all()} <= {elsewhere}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_sheet_written_by_hand(campaign, encoding):
    given = WOLF | {"name": "Zoë", "sheet": {"strength": 14, "weapon": "sWord"}}
    zoe = import_character(campaign, json.dumps(given, ensure_ascii=False).encode(encoding))
    assert (zoe.name, zoe.sheet.strength, zoe.sheet.weapon.name) == ("Zoë", 14, "Sword")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 999, "new": 1}, "from a newer Roundkeeper"),
        ({"format": "1"}, "format: This should be a whole number"),
        ({"system": "wheel"}, "is made for .*Wheel of Time.*, and this campaign plays"),
        ({"sheet": {"strenght": 3}}, "sheet, strenght: There is no such key"),
        ({"sheet": {"weapon": "Spork"}}, "no weapon called “Spork”"),
        ({"state": {"wounds": 3}}, "state, wounds"),
        ({"name": " "}, "name: Fill this in"),
    ],
)
def test_a_bad_file_changes_nothing(campaign, change, cause):
    with pytest.raises(BadFile, match=cause):
        import_character(campaign, json.dumps(WOLF | change).encode())
    assert (campaign.characters.count(), campaign.items.count()) == (0, 0)


def test_a_player_exports_only_his_own(campaign, player, gm_client, player_client, outsider_client):
    his, other, *_ = add_sample_party(campaign)
    player.characters.add(his)

    def statuses(character):
        address = reverse("transfer:character", args=[campaign.pk, character.pk])
        return [c.get(address).status_code for c in (gm_client, player_client, outsider_client)]

    assert statuses(his) == [200, 200, 404]
    assert statuses(other) == [200, 403, 404]
    assert statuses(stock_bestiary(campaign)[0]) == [200, 404, 404]


def test_the_page_imports_or_says_why_not(campaign, gm_client, upload):
    address = reverse("transfer:import_character", args=[campaign.pk])
    assert "not a file that Roundkeeper exported" in upload(gm_client, address, b"hello").text
    assert "the limit is 1 MB" in upload(gm_client, address, b" " * 1_000_001).text
    assert "Wolf is imported" in upload(gm_client, address, json.dumps(WOLF).encode()).text


def test_a_players_export_has_none_of_the_gms_notes(campaign, player, player_client, gm_client):
    notes = {"notes": "She is the traitor.", "shared_notes": "Afraid of geese."}
    mira = create_character(campaign, "Mira", campaign.rules.sheet(), player=player, **notes)
    address = reverse("transfer:character", args=[campaign.pk, mira.pk])
    for client, secret in ((player_client, ""), (gm_client, notes["notes"])):
        copy = import_character(campaign, client.get(address).content)
        assert (copy.notes, copy.shared_notes) == (secret, notes["shared_notes"])


def test_the_notes_in_a_file_from_before_shared_notes_are_the_gms_alone(campaign):
    old = WOLF | {"is_foe": False, "notes": "She is the traitor."}
    copy = import_character(campaign, json.dumps(old).encode())
    assert (copy.notes, copy.shared_notes) == ("She is the traitor.", "")
