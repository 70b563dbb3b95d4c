"""What the roster tells whom: notes, present wounds, who is fighting, and history."""

import re

import pytest

from tests.api.bots import Bot
from tests.encounters.tables import Table
from tests.forms.browserless import resubmit
from tests.roster.helpers import stored

pytestmark = pytest.mark.django_db


def test_the_gms_notes_reach_no_player_and_outlast_his_edits():
    table = Table("therion")
    pat = table.seat("Pat")
    bot, mira = Bot(pat.member), table.hero("Mira", pat)
    page = f"{table.home}characters/{mira.pk}/"
    notes = {"profile.notes": "Traitor", "profile.shared_notes": "Redhead"}
    resubmit(table.gm.client, page + "edit/", notes)
    assert "Traitor" in table.gm.sees(page)
    (export,) = re.findall(r'href="([^"]+)"[^>]*>(?:(?!</a>).)*Export', pat.sees(page))
    for seen in (
        pat.sees(page),
        pat.sees(page + "edit/"),
        str(bot.get("party")),
        pat.get(export).getvalue().decode(),
    ):
        assert "Redhead" in seen
        assert "Traitor" not in seen
    assert [bot.get("party", q=q)["count"] for q in ("traitor", "redhead")] == [0, 1]
    resubmit(pat.client, page + "edit/", {"profile.notes": "Loyal"})
    assert bot.patch(f"characters/{mira.pk}", notes="Blonde")["notes"] == "Blonde"
    assert (stored(mira).notes, stored(mira).shared_notes) == ("Traitor", "Blonde")


def test_during_a_fight_the_party_shows_present_wounds():
    table = Table("therion")
    pat, mira = table.seat("Pat"), table.hero("Mira")
    table.foe("Thug")
    table.start()
    table.gm.edits("Mira", "state", lost=150)
    for person in table.gm, pat:
        for page in f"{table.home}party/", f"{table.home}characters/{mira.pk}/":
            assert "badly hurt" in person.sees(page)
        said = Bot(person.member).get(f"characters/{mira.pk}")
        assert (said["state"]["lost"], said["fight"]) == (150, table.encounter.pk)


@pytest.mark.parametrize("entrance", [{"hidden": True}, {"cover": "Stranger"}, {"joins": 3}])
def test_one_who_is_secretly_in_a_fight_looks_like_one_who_stayed_home(entrance):
    table = Table("therion")
    pat, mira = table.seat("Pat"), table.hero("Mira")
    twins = table.character("Twin"), table.hero("Twin", side=1, **entrance)
    table.foe("Thug")
    table.start()
    table.gm.edits("Twin", "state", lost=150)
    bot = Bot(pat.member)

    def known_of(twin):
        page = pat.sees(f"{table.home}characters/{twin.pk}/").partition("<main")[2]
        said = bot.get(f"characters/{twin.pk}") | {"id": 0}
        taking = bot.send("POST", f"characters/{twin.pk}/take")
        page = re.sub(r'value="[^"]{20,}"', "", page.replace(f"characters/{twin.pk}/", ""))
        return page, said, taking.status_code, taking.text

    assert known_of(twins[0]) == known_of(twins[1])
    pat.does(f"{table.home}characters/{twins[1].pk}/take/")
    assert stored(twins[1]).player is None
    assert pat.sees(f"{table.home}party/").count("in a fight") == 1
    assert bot.post(f"characters/{mira.pk}/take")["player"] == pat.member.pk


def test_a_pit_trap_between_fights_is_in_her_history():
    table = Table("therion")
    pat, mira = table.seat("Pat"), table.character("Mira", {"hit_points": 10})
    deed = {
        "deed": "damage",
        "values": {"damage": 11, "cause": "a pit trap"},
        "characters": [mira.pk],
    }
    told = Bot(table.gm.member).post("party/deeds", **deed)["told"]
    assert stored(mira).fighter().down
    history = pat.sees(f"{table.home}characters/{mira.pk}/history/")
    assert "between fights" in history
    assert all(line["sentence"] in history for line in told)


def test_search_ignores_accents_and_lists_count_as_people_do():
    table = Table("therion")
    bot, names = (
        Bot(table.gm.member),
        ["Élan", "Goblin 2", "Goblin 10", "Goblin Z", "Goblina", "Zombie"],
    )
    for name in reversed(names):
        table.character(name, is_foe=True, notes="Élite of Ogrémoch" * (name == "Zombie"))
        bot.post("items", item={"name": name, "kind": "charm"})
    assert [foe["name"] for foe in bot.get("bestiary")["items"]] == names
    charms = [each["item"]["name"] for each in bot.get("items", q="charm")["items"]]
    assert [name for name in charms if name in names] == names
    for words, name in ("Ogremoch", "Zombie"), ("élite", "Zombie"), ("ELAN", "Élan"):
        assert [foe["name"] for foe in bot.get("bestiary", q=words)["items"]] == [name]
        assert name in table.gm.sees(f"{table.home}bestiary/", q=words)
    bot.post("items", item={"name": "Elan", "kind": "charm"})
    assert bot.get("items", q="élan")["count"] == 2
