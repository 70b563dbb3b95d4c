"""A cover name hides what a fighter is: his natural weapons and his body."""

import re

import pytest

from combat.rules.registry import SYSTEMS
from tests.encounters.tables import HARDY, Person
from tests.trust.prying import arguments_at, everything, routes, workings

MARKERS = re.compile("zclaw|zrends|zhide|zsnout|ztail", re.IGNORECASE)
CLAW = {"name": "Zclaw", "natural": True}
HIDE = {"name": "Zhide", "natural": True}
ZONES = [
    {"name": "Zsnout", "first": 1, "last": 10, "armour": 6},
    {"name": "Ztail tip", "first": 11, "last": 20, "armour": 6},
]
BEASTS = {
    "jorune": {
        "creature": {
            "attack": 14,
            "defence": 0,
            "attacks": [{"name": "Zclaw", "verb": "zrends", "damage": -9, "reach": 1}],
            "chart": ZONES,
        }
    },
    "wheel": {"weapon": CLAW | {"skill": "Blades"}, "armour": HIDE},
    "stance": {
        "weapon": CLAW,
        "locations": [{"name": "Zsnout", "wields": True}, {"name": "Ztail tip", "wields": True}],
        "armour": {"zsnout": HIDE},
    },
    "chimera": {"weapon": CLAW, "armour": HIDE},
    "therion": {"weapon": CLAW, "armour": HIDE},
    "own": {"weapon": CLAW},
}


@pytest.fixture
def meet(sit_down):
    def begin(system, mira=(), **entrance):
        table = sit_down(system)
        table.pat = table.seat("Pat")
        table.hero("Mira", table.pat, mira)
        table.foe("Beast", BEASTS[system], cover="Stranger", **entrance)
        table.screen = table.share_screen()
        table.start()
        table.api = f"/api/campaigns/{table.campaign.pk}/fights/{table.encounter.pk}"
        return table

    return begin


@pytest.mark.parametrize("system", HARDY)
def test_players_find_no_natural_weapon_or_odd_part_until_he_is_named(meet, system):
    table = meet(system, opened=True)
    pat = table.pat
    ears = [
        pat.listens(),
        pat.listens(f"/api/campaigns/{table.campaign.pk}/events"),
        Person(table).listens(f"{table.screen}stream/?fight={table.encounter.pk}"),
    ]
    table.go_on(4 if SYSTEMS[system].simultaneous else 8)
    assert not MARKERS.search("".join(workings(pat)))
    table.gm.does("end/", regardless="true")
    arguments = arguments_at(table, table.screen) | {"step": [1]}
    about_it = [route for route in routes() if re.search("fight|history|screen", route)]
    for url, _, text in everything(pat, arguments, about_it):
        assert not MARKERS.search(text), url
    assert not MARKERS.search("".join(ear.heard for ear in ears))
    assert MARKERS.search(" ".join(table.gm.log()))
    table.gm.undoes()
    table.gm.marks("unmask", "Beast")
    assert MARKERS.search(" ".join(pat.log()))
    assert MARKERS.search(pat.sees("fighter/2/"))


WOUNDED = {
    "jorune": {"wounds": [{"location": "body", "severity": "minor"}] * 4},
    "wheel": {"lost": 600},
    "stance": {"wounds": {"torso": 3, "head": 3}},
    "chimera": {"wounds": [4, 4]},
}
POWERS = {
    "Zbind": {"does": "lay", "condition": "prone", "lands": "resisted"},
    "Zsalve": {"does": "heal", "whom": "ally"},
    "Zmend": {"does": "heal", "whom": "allies"},
    "Zblast": {"does": "harm", "whom": "place_foes"},
    "Zbolt": {"does": "harm", "lands": "attack"},
}


@pytest.mark.parametrize("system", HARDY)
def test_players_are_not_told_which_power_he_used_on_friend_or_foe(sit_down, system):
    table = sit_down(system)
    pat = table.seat("Pat")
    table.hero("Mira", pat)
    innate = {"kind": "power", "when": "round", "range": 30}
    carried = [innate | {"name": name} | power for name, power in POWERS.items()]
    table.foe("Witch", {"carried": carried}, cover="Stranger")
    table.foe("Ogre", state=WOUNDED.get(system, {"lost": 90}))
    table.start()
    table.go_on(4 if SYSTEMS[system].simultaneous else 12)
    told = " ".join(table.gm.log())
    assert all(name in told for name in POWERS), told
    assert "(Zmend, from Witch)" in told
    assert "(a power, from Stranger)" in " ".join(pat.log())
    assert not re.search("|".join(POWERS), pat.sees() + "".join(workings(pat)))


def test_the_log_stays_veiled_after_his_sheet_has_changed(meet):
    table = meet("therion")
    table.go_on(2)
    assert "Zclaw" in " ".join(table.gm.log())
    sheet = {"sheet": {"weapon": "Knife", "carried": []}}
    assert (
        table.gm.client.patch(f"{table.api}/fighters/2", sheet, "application/json").status_code
        == 200
    )
    assert "(Unarmed)" in " ".join(table.pat.log())
    assert not MARKERS.search(table.pat.sees())


def test_a_player_places_a_blow_on_a_part_that_he_cannot_name(meet):
    table = meet("stance")
    table.pat.switches(real_dice="true")
    table.pat.answers("Mira")
    table.pat.answers("Mira", faces=[4, 4])
    reply = table.pat.get(table.api)
    (prompt,) = reply.json()["desk"]["prompts"]
    options = prompt["controls"][0]["options"]
    assert [option["label"] for option in options] == ["Part 1", "Part 2"]
    assert prompt["default"]["location"] in [option["value"] for option in options]
    assert not MARKERS.search(reply.text + table.pat.sees())
    table.pat.answers("Mira", location=options[1]["value"])
    assert "Beast’s ztail tip" in table.gm.log()[-1]
    assert "Stranger’s body" in table.pat.log()[-1]
