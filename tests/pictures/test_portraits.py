"""Who may set a portrait, who gets to see it, and how long it is kept."""

import base64
import io
import json
import re

import pytest
from django.test import Client

from characters.pictures import storing
from characters.pictures.models import Picture
from characters.roster.characters import copy_character
from combat.encounters.fight import directing
from combat.encounters.models import Entrant
from combat.transfer.character import export_character, import_character
from combat.transfer.exporting import export_campaign
from combat.transfer.files import BadFile
from combat.transfer.importing import import_campaign
from combat.trash import actions
from tests.api.bots import Bot
from tests.encounters.tables import Person
from tests.pictures.drawing import BLUE, GREEN, RED, WHITE, corners, quartered


def send(person, character, data=None, **fields):
    if data is not None:
        fields["portrait"] = io.BytesIO(data)
    return person.post(f"{person.table.home}characters/{character.pk}/face/", **fields)


def portray(person, character, **fields):
    assert send(person, character, quartered(), **fields).status_code == 302
    character.refresh_from_db()
    return character.face.portrait


def face_in_api(person, fighter):
    fight = person.get(
        f"/api/campaigns/{person.table.campaign.pk}/fights/{person.table.encounter.pk}"
    )
    tokens = [token for side in fight.json()["sides"] for token in side["fighters"]]
    return next(token["face"] for token in tokens if token["id"] == fighter.id)


@pytest.fixture
def table(sit_down):
    table = sit_down("stance")
    table.pat, table.quin = table.seat("Pat"), table.seat("Quin")
    table.mira = table.hero("Mira", table.pat)
    return table


def test_a_player_sets_his_own_portrait_even_in_a_fight_and_open_pages_get_it(table):
    thug = table.foe("Thug")
    table.start()
    ear = table.quin.listens()
    url = portray(table.pat, table.mira)
    assert url in ear.news()
    assert url in table.quin.sees(f"{table.home}party/")
    assert send(table.quin, table.mira, quartered()).status_code == 403
    assert send(table.pat, thug, quartered()).status_code == 404


def test_a_picture_is_served_only_to_members_and_the_shared_screen(table, sit_down):
    url, screen = portray(table.gm, table.mira), Person(table)
    reply = table.quin.get(url)
    assert corners(reply.content) == [RED, GREEN, BLUE, WHITE]
    assert reply["Cache-Control"] == "private, max-age=31536000, immutable"
    assert Bot(table.quin.member).client.get(url).status_code == 200
    other = sit_down("stance")
    screen.sees(other.share_screen())
    assert [who.get(url).status_code for who in (Client(), other.gm, screen)] == [404] * 3
    screen.sees(table.share_screen())
    assert screen.get(url).status_code == 200
    table.gm.does(f"{table.home}shared-screen/", revoke="")
    assert screen.get(url).status_code == 404


def test_a_bad_file_is_explained_and_loses_neither_portrait_nor_chosen_emblem(table):
    url = portray(table.pat, table.mira)
    page = send(table.pat, table.mira, b"words", emblem="wolf").text
    assert "not a picture" in page
    assert url in page
    assert re.search(r'value="wolf"\s+checked', page)


def test_a_picture_goes_when_the_last_who_had_it_lets_go(table):
    thug = table.foe("Thug")
    first, second = portray(table.gm, thug), portray(table.gm, thug)
    assert [table.gm.get(url).status_code for url in (first, second)] == [404, 200]
    twin = copy_character(thug)
    table.start()
    twin.discard()
    send(table.gm, thug, remove="on")
    assert face_in_api(table.pat, table.fighter("Thug"))["portrait"] == ""
    assert Picture.objects.count() == 1
    actions.destroy(table.gm.member, "character", twin.pk)
    assert not Picture.objects.exists()


def test_a_full_campaign_takes_no_more(table, monkeypatch):
    portray(table.pat, table.mira)
    monkeypatch.setattr(storing, "ROOM", len(table.mira.portrait.content) + 1)
    assert "Remove a map" in send(table.gm, table.foe("Thug"), quartered()).text


def test_a_latecomer_brings_his_face(table):
    table.foe("Thug")
    table.start()
    late = table.character("Late", is_foe=True)
    url = portray(table.gm, late, emblem="ooze")
    directing.add_fighters(table.gm.member, table.encounter.pk, [Entrant(character=late, side=1)])
    assert face_in_api(table.pat, table.fighter("Late")) == {"emblem": "ooze", "portrait": url}


@pytest.mark.parametrize("secret", [{"cover": "Shape"}, {"hidden": True}, {"joins": None}])
def test_a_secret_foes_face_and_shape_reach_no_player(table, secret):
    hydra = next(foe for foe in table.campaign.rules.samples.bestiary if foe.name == "Hydra")
    table.foe("Thug")
    foe = table.enter(table.character("Marsh dragon", hydra.sheet, is_foe=True), **secret)
    url = portray(table.gm, foe, emblem="tentacle")
    table.start()
    screen, ear = table.share_screen(), table.pat.listens()
    ear.news()
    later = portray(table.gm, foe, emblem="tentacle")
    assert ear.news() == ""
    assert face_in_api(table.gm, table.fighter("Marsh dragon"))["portrait"] == later
    api = f"/api/campaigns/{table.campaign.pk}/fights/{table.encounter.pk}"
    seen = table.pat.sees() + table.pat.sees(api) + Person(table).sees(screen)
    if "cover" in secret:
        seen += table.pat.sees(f"fighter/{table.fighter('Marsh dragon').id}/")
    directing.end(table.gm.member, table.encounter.pk, regardless=True)
    seen += table.pat.sees("recap/") + table.pat.sees("replay/1/")
    for marker in (url, later, "tentacle", "dragon", "serpent", "body-figure beast"):
        assert marker not in seen


def test_a_cover_name_suggests_the_emblem_until_it_is_lifted(table):
    url = portray(table.gm, table.foe("Lich", cover="Old priest"))
    table.start()
    lich = table.fighter("Lich")
    assert face_in_api(table.pat, lich) == {"emblem": "healer", "portrait": ""}
    directing.correct(table.gm.member, table.encounter.pk, lich.id, standing={"cover": ""})
    assert face_in_api(table.pat, lich) == {"emblem": "undead", "portrait": url}


def test_the_api_sets_and_removes_a_face(table):
    address = f"/api/campaigns/{table.campaign.pk}/characters/{table.mira.pk}"

    def put(person, data):
        return person.client.post(f"{address}/portrait", {"file": io.BytesIO(data)})

    assert put(table.quin, quartered()).status_code == 403
    assert put(table.pat, b"words").status_code == 422
    url = put(table.pat, quartered((1000, 1000), compress_level=0)).json()["portrait"]  # 3 MB
    changed = table.pat.client.patch(address, {"emblem": "rider"}, "application/json").json()
    assert changed["face"] == {"emblem": "rider", "portrait": url}
    table.foe("Thug")
    table.start()
    emblem = f"{address}/emblem", {"emblem": "wolf"}, "application/json"
    assert table.quin.client.put(*emblem).status_code == 403
    table.pat.client.put(*emblem)
    assert face_in_api(table.quin, table.fighter("Mira")) == {"emblem": "wolf", "portrait": url}
    assert table.pat.client.delete(f"{address}/portrait").status_code == 204
    assert table.pat.get(url).status_code == 404


def test_files_carry_faces_under_new_addresses(table, outsider):
    url = portray(table.gm, thug := table.foe("Thug"), emblem="giant")
    table.start()
    alone = import_character(table.campaign, export_character(thug).content)
    file = export_campaign(table.campaign).content
    copy = import_campaign(outsider.user, file).campaign
    within = copy.characters.filter(name="Thug").earliest("pk")
    for each in (alone, within):
        assert (each.emblem, corners(each.portrait.content)) == ("giant", [RED, GREEN, BLUE, WHITE])
        assert each.face.portrait != url
    assert copy.encounters.get().faces["2"]["portrait"] == within.portrait_id
    spoilt = json.loads(file)
    spoilt["pictures"][0]["content"] = base64.b64encode(b"<svg/>").decode()
    with pytest.raises(BadFile, match="picture 1: "):
        import_campaign(outsider.user, json.dumps(spoilt).encode())


def test_faces_are_on_the_rosters_the_preparation_and_the_recap(table):
    hero, foe = portray(table.gm, table.mira), portray(table.gm, table.foe("Thug"))
    assert table.gm.sees(f"{table.home}encounters/{table.encounter.pk}/").count(foe) >= 2
    assert foe in table.gm.sees(f"{table.home}bestiary/")
    assert hero in table.pat.sees(table.home)
    table.start()
    assert foe in table.pat.sees("recap/")
