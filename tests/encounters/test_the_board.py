"""What the GM does from the board, and what the board and the shared screen are then sent."""

import re
from itertools import pairwise
from urllib.parse import quote

import pytest

from characters.campaigns.models import Invitation
from combat.encounters.fight.steps import load_fight
from combat.transfer.exporting import export_campaign
from combat.transfer.importing import import_campaign
from tests.encounters.tables import Person

FIELD = {
    "places": [
        {"name": "Bank"},
        {"name": "Bridge", "room": 1, "x": 40, "y": 60},
        {"name": "Hut & yard"},
        {"name": "Cellar", "hidden": True},
    ],
    "ways": [
        {"between": ["Bank", "Bridge"]},
        {"between": ["Bridge", "Hut & yard"]},
        {"between": ["Hut & yard", "Cellar"], "kind": "door"},
    ],
}


@pytest.fixture
def table(sit_down):
    table = sit_down("therion")
    table.prepare(field=FIELD)
    table.pat = table.seat("Pat")
    table.hero("Mira", table.pat, {"modifiers": {"psyche": 99}}, place="Bank")
    table.foe("Thug", count=2, place="Hut & yard")
    table.foe("Lurker", count=2, hidden=True, place="Bridge")
    table.start()
    table.api = f"/api/campaigns/{table.campaign.pk}/fights/{table.encounter.pk}"
    return table


def ids(table, *names):
    return " ".join(str(table.fighter(name).id) for name in names)


def places(table, *names):
    return [table.fighter(name).place for name in names]


def change(table, place, /, **changes):
    path = f"place/?name={quote(place)}"
    return table.gm.post(path, **table.gm.filled_in(path, changes))


def call(table, method, path, **body):
    return getattr(table.gm.client, method)(table.api + path, body, "application/json")


def test_a_group_is_moved_in_one_step_whatever_the_room_and_undo_puts_it_back(table):
    table.gm.does("move/", fighters=ids(table, "Thug 1", "Thug 2"), place="Bridge")
    assert places(table, "Thug 1", "Thug 2") == ["Bridge", "Bridge"]
    assert "Thug 2 is now at Bridge." in table.pat.log()
    table.gm.undoes()
    assert places(table, "Thug 1", "Thug 2") == ["Hut & yard", "Hut & yard"]


def test_a_move_to_nowhere_or_by_a_player_is_refused(table):
    mira = ids(table, "Mira")
    assert "no such place" in table.gm.post("move/", fighters=mira, place="Moon").text
    assert call(table, "post", "/moves", fighters=[1], place="Moon").status_code == 422
    assert table.pat.post("move/", fighters=mira, place="Bridge").status_code == 403
    assert table.steps == 1


def test_a_hidden_place_is_found_by_one_who_is_put_there(table):
    def known():
        return [place["name"] for place in table.pat.get(table.api).json()["field"]["places"]]

    assert "Cellar" not in known()
    assert call(table, "post", "/moves", fighters=[1], place="Cellar").status_code == 200
    assert "Cellar" in known()
    table.gm.undoes()
    assert "Cellar" not in known()


def test_a_place_is_renamed_and_its_door_shut_with_everyone_still_in_it(table):
    changes = {"name": "Ruin", "cover": "on", "way.Bridge": "", "way.Bank": "gap"}
    assert change(table, "Hut & yard", **changes).status_code == 204
    field = table.loaded.fight.field
    assert field.named["Ruin"].cover
    assert places(table, "Thug 1") == ["Ruin"]
    assert [(*way.between, way.kind) for way in field.ways] == [
        ("Bank", "Bridge", "open"),
        ("Ruin", "Cellar", "door"),
        ("Ruin", "Bank", "gap"),
    ]
    table.gm.undoes()
    assert places(table, "Thug 1") == ["Hut & yard"]


def test_a_bad_change_to_a_place_keeps_what_was_typed_and_a_good_one_keeps_its_spot(table):
    reply = change(table, "Bridge", name="bank", **{"way.Bank": "door"})
    assert reply.status_code == 422
    assert "already a place called" in reply.text
    assert 'value="bank"' in reply.text
    assert '<option value="door" selected>' in reply.text
    assert table.steps == 1
    change(table, "Bridge", room="3")
    bridge = table.loaded.fight.field.named["Bridge"]
    assert (bridge.room, bridge.x, bridge.y) == (3, 40, 60)


def test_the_api_changes_the_field_and_follows_new_names(table):
    field = {"places": [{"name": "Bank"}, {"name": "Ruin"}]}
    assert call(table, "patch", "/field", field=field, renamed={"Moon": "Ruin"}).status_code == 422
    assert call(table, "patch", "/field", field=field, renamed={"Hut & yard": "Ruin"}).json()[
        "field"
    ]
    assert places(table, "Thug 1", "Lurker 1") == ["Ruin", "Bank"]


def test_walking_in_on_hidden_fighters_lets_the_gm_spring_them(table):
    assert "Spring" not in table.gm.sees()
    table.pat.answers("Mira", action="move", place="Bridge")
    assert "Mira has walked into an ambush at Bridge." in table.gm.sees()
    (ambush,) = table.gm.get(table.api).json()["console"]["ambushes"]
    assert ambush["name"] == "Lurker ×2"
    assert call(table, "post", "/ambush", fighters=ambush["fighters"]).status_code == 200
    fight = table.loaded.fight
    assert fight.relation(table.fighter("Lurker 1"), table.fighter("Mira"), 0).from_hiding
    assert "Lurker 2 comes out of hiding." in table.pat.log()
    assert "Spring" not in table.gm.sees()
    assert table.gm.post("spring/", fighters=ids(table, "Lurker 1")).status_code == 409
    copy = import_campaign(table.gm.member.user, export_campaign(table.campaign).content)
    fighters = load_fight(
        copy, copy.campaign.encounters.get(status="running").pk
    ).fight.fighters.values()
    assert [f.name for f in fighters if f.surprise == "hiding"] == ["Lurker 1", "Lurker 2"]


def test_several_are_harmed_in_one_step_and_several_yield(table):
    thugs = ids(table, "Thug 1", "Thug 2")
    table.gm.edits("Thug 1", "do-damage", damage=30, fighters=thugs)
    lost = [table.fighter(name).state.lost for name in ("Thug 1", "Thug 2", "Mira")]
    assert lost[0] == lost[1] > lost[2] == 0
    assert table.steps == 2
    table.gm.marks("yield", "Thug 1", "Thug 2")
    assert {table.fighter(f"Thug {n}").presence for n in (1, 2)} == {"yielded"}


def test_wounds_that_differ_are_healed_one_at_a_time(skirmish):
    table = skirmish("jorune")
    table.gm.edits("Mira", "do-wound", location="head")
    assert "Head: minor" in table.gm.sees("fighter/1/edit/do-heal/")
    assert "one at a time" in table.gm.sees("fighter/1/edit/do-heal/", fighters="1 2")


@pytest.mark.parametrize("system", ["stance", "chimera", "therion"])
def test_play_my_fighters_stops_at_a_boss(sit_down, system):
    table = sit_down(system)
    table.hero("Mira", table.seat("Pat"), out_of_melee=True)
    table.foe("Thug", count=3)
    table.foe("Chief", {"boss": True}, count=3)
    table.start()
    asked = set()
    while table.round < 2:
        name = table.awaited[0]
        asked.add(name)
        table.gm.answers(name, then="run")
    assert asked >= {"Chief 1", "Chief 2", "Chief 3"}
    # One may open the round, and one follow Mira's turn.
    assert sum(name.startswith("Thug") for name in asked) <= 2


def test_a_boss_is_drawn_larger_unless_he_is_under_a_cover_name(sit_down):
    table = sit_down("therion")
    table.hero("Mira")
    table.foe("Chief", {"boss": True}, cover="Stranger")
    table.start()
    screen, boss = table.share_screen(), re.compile(r'class="[^"]*token [^"]* boss')
    assert boss.search(table.gm.sees())
    assert not boss.search(Person(table).sees(screen))
    table.gm.marks("unmask", "Chief")
    assert boss.search(Person(table).sees(screen))


def test_the_gm_reads_his_notes_on_the_acting_fighter_as_text(table):
    table.campaign.characters.filter(name="Thug").update(notes="<b>Runs at half</b>")
    path = f"fighter/{table.fighter('Thug 2').id}/notes/"
    assert table.gm.get(path).text == "&lt;b&gt;Runs at half&lt;/b&gt;"
    assert table.pat.get(path).status_code == 403
    table.gm.edits("Thug 2", "standing", name="Old Scar")
    assert "Runs at half" in table.gm.get(path).text


def test_a_move_among_two_hundred_sends_only_the_two_places(sit_down):
    table, names = sit_down("stance"), [f"Place {n}" for n in range(16)]
    ways = [{"between": pair} for pair in pairwise(names)]
    table.prepare(field={"places": [{"name": name} for name in names], "ways": ways})
    table.hero("Mira", place=names[0])
    thug = table.character("Thug", is_foe=True)
    for name in names[1:]:
        table.enter(thug, count=13, place=name)
    table.start()
    ear = Person(table).listens(f"{table.share_screen()}stream/?fight={table.encounter.pk}")
    whole = ear.news()
    table.gm.does("move/", fighters=ids(table, "Thug 30"), place=names[9])
    news = ear.news()
    assert re.findall(r'<hx-partial id="(board|place-\d+)"', news) == ["place-3", "place-9"]
    assert len(news) < len(whole) / 5


def test_the_screen_shows_the_join_code_only_when_the_gm_has_asked_for_it(table, settings):
    settings.PUBLIC_ORIGIN = "http://testserver"
    code, stranger = f"{table.share_screen()}join/", Person(table)
    table.campaign.invitations.create(role="gm")
    invitation = table.campaign.invitations.create()
    assert stranger.sees(code) == ""
    table.gm.does(f"{table.home}shared-screen/", shows_invitation="true")
    assert "<svg" in stranger.sees(code)
    Invitation.objects.filter(pk=invitation.pk).delete()
    assert stranger.sees(code) == ""
