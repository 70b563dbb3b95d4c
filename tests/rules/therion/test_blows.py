import pytest

from combat.rules.conditions.laid import Effect
from combat.rules.systems.therion.deeds import Damage, GivePoison
from tests.rules.playing import named, sentences
from tests.rules.therion.cast import MIRA, THERION, THUG, blow, do, duel, hurt, totals
from tests.rules.therion.icepool_model import ARMOUR, MELEE, MISSILES


def figures(sheet):
    return totals(named(duel(sheet), "Mira"))


def test_the_chance_of_70():
    terms = figures(MIRA)["Chance to hit"].working.terms
    assert [(t.label, t.value) for t in terms] == [("base", 30), ("Strength", 10), ("skill", 30)]


def test_dodge_makes_it_55():
    assert blow(duel(), 55)
    assert blow(duel(), 56) is None


def test_a_shortsword_deals_3_through_armour_3():
    fight = duel({**MIRA, "modifiers": {"strength": 0}}, {"armour": "Buff jacket"})
    assert (blow(fight).damage, named(fight, "Thug").hit_points) == (3, 9)


@pytest.mark.parametrize(
    ("score", "modifier"), [(1, -1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3), (7, 4), (10, 5)]
)
def test_what_follows_from_a_score(score, modifier):
    assert figures(dict.fromkeys(["strength", "agility", "fortitude", "psyche"], score)) == {
        "Chance to hit": 30 + 5 * modifier,
        "Damage": 1 + modifier,
        "Dodge": 5 * modifier,
        "Armour": 0,
        "Initiative": 5 * modifier,
        "Mystic Armour": max(0, modifier),
        "Hit points": 10 + modifier,
    }


def test_the_sheet_overrides_hit_points_and_the_base():
    own = figures({"hit_points": 40, "base_chance": 50})
    assert (own["Hit points"], own["Chance to hit"]) == (40, 60)
    assert figures({"modifiers": {"fortitude": -20}})["Hit points"] == 1


@pytest.mark.parametrize(("name", "damage"), (MELEE | MISSILES).items())
def test_weapons(name, damage):
    own = figures({"strength": 2, "agility": 5, "weapon": name.lower()})
    assert (own["Damage"], own["Chance to hit"]) == (damage + 1, 45 if name in MISSILES else 35)


@pytest.mark.parametrize(("name", "armour"), ARMOUR.items())
def test_armour(name, armour):
    assert blow(duel({"strength": 5, "weapon": "Axe"}, {"armour": name})).damage == 11 - armour


@pytest.mark.parametrize(
    ("gear", "figure", "bonus"),
    [
        ({"companion": "Felid"}, "Initiative", 1),
        ({"companion": "Avian"}, "Initiative", 1),
        ({"companion": "Canid"}, "Armour", 1),
        ({"companion": "Reptilian"}, "Armour", 2),
        ({"companion": "Ungulate"}, "Dodge", 10),
        ({"carried": ["Warding amulet"]}, "Mystic Armour", 2),
        ({"carried": [{"kind": "charm", "name": "Ring", "damage": 3}]}, "Damage", 3),
    ],
)
def test_companions_and_charms(gear, figure, bonus):
    plain = figures({})
    assert figures(gear) == plain | {figure: plain[figure] + bonus}


def test_there_are_no_criticals_and_no_clamp():
    assert blow(duel({**MIRA, "skills": {"shortsword": 8}}), 100).damage == 8
    assert blow(duel({}, {"skills": {"Dodge": 6}}), 1) is None


def test_missiles_are_dodged_too():
    assert blow(duel({"weapon": "Bow"}), 25)
    assert blow(duel({"weapon": "Bow"}), 26) is None


@pytest.mark.parametrize("state", [{"lost": 12}, {"doses": [{"effect": "paralysis"}]}])
def test_the_helpless_do_not_dodge(state):
    assert blow(duel(MIRA, {**THUG, "state": state}), 70)


def test_damage_stops_at_0():
    fight = duel(MIRA, {"armour": "Full plate"})
    assert sentences(fight, [blow(fight)]) == ["Mira hits Thug but does no harm (Shortsword)."]
    assert named(fight, "Thug").hit_points == 12


def test_an_item_can_leave_strength_out():
    assert blow(duel({"weapon": {"name": "Dart", "damage": 3, "adds_strength": False}})).damage == 3


@pytest.mark.parametrize(("in_use", "psyche", "taken"), [(True, 5, 5), (True, 1, 8), (False, 5, 8)])
def test_magic_meets_mystic_armour_alone(in_use, psyche, taken):
    wand = {"weapon": {"name": "Wand", "damage": 6, "magical": True}}
    knight = {"armour": "Full plate", "psyche": psyche, "hit_points": 30}
    fight = duel(wand, knight, mystic_armour=in_use)
    assert blow(fight).damage == taken
    do(fight, Damage(damage=8, meets="mystic_armour"), "Thug")
    assert named(fight, "Thug").state.lost == 2 * taken


@pytest.mark.parametrize(
    ("carries", "lost", "left", "words"),
    [
        (False, 3, 1, "badly hurt"),
        (False, 4, 0, "dying"),
        (False, 11, 0, "dying"),
        (True, 6, -2, "dying"),
        (True, 7, -3, "dead"),
    ],
)
def test_the_felling_blow(carries, lost, left, words):
    fight = duel(MIRA, hurt(THUG, lost), damage_carries=carries)
    blow(fight)
    thug = named(fight, "Thug")
    assert (thug.hit_points, thug.appearance().words) == (left, words)


def test_a_strangers_hit_points_are_not_told():
    fight = duel()
    hit = [blow(fight)]
    assert sentences(fight, hit) == ["Mira cuts Thug for 8 (Shortsword)."]
    assert sentences(fight, hit, "Thug") == ["Mira cuts Thug (Shortsword)."]


@pytest.mark.parametrize(("armour", "doses"), [("Buff jacket", 1), ("Scale", 0)])
def test_a_weapon_poisons_only_with_a_hit_that_does_damage(armour, doses):
    fight = duel({"weapon": "Envenomed knife"}, {"armour": armour})
    blow(fight)
    assert len(named(fight, "Thug").state.doses) == doses


def test_poison_can_sap_a_stat():
    fight = duel()
    for chance, damage in ((65, 7), (55, 5), (55, 5)):
        do(fight, GivePoison(effect="strength"), "Mira")
        own = totals(named(fight, "Mira"))
        assert (own["Chance to hit"], own["Damage"]) == (chance, damage)


def test_lost_fortitude_leaves_his_hit_points_as_they_were():
    fight = duel()
    do(fight, GivePoison(effect="fortitude", loss=2), "Mira")
    assert named(fight, "Mira").hit_points == 12


def test_what_she_takes_from_a_fight():
    gear = {**MIRA, "carried": ["Bow", "Healing draught", "Healing draught"]}
    fight = duel(hurt(gear, 5, weapon="Bow", used=["Healing draught"], doses=[{}]))
    sheet, state = named(fight, "Mira").lasting()
    assert state == THERION.state(lost=5)
    assert [item.name for item in (sheet.weapon, *sheet.carried)] == [
        "Bow",
        "Healing draught",
        "Shortsword",
    ]


def test_armour_stops_at_0():
    rust = {"effects": (Effect("Rust", "Armour", -5),)}
    fight = duel(defender={**THUG, "armour": "Leather", "also": rust})
    assert totals(named(fight, "Thug"))["Armour"] == 0
    assert blow(fight).damage == 8


def test_bare_hands_are_as_the_campaign_has_them():
    paws = {"Bare hands": {"name": "Paws", "damage": 4}}
    sheet = THERION.sheet(**MIRA, innate_versions=paws)
    assert {name: damage for name, (_, damage) in sheet.attacks.items()} == {
        "Shortsword": 8,
        "Paws": 6,
    }


def test_a_renamed_skill_still_counts():
    renamed = {**MIRA, "skills": {"Blades": 3}, "skill_aliases": {"Shortsword": "Blades"}}
    assert figures(renamed)["Chance to hit"] == 70
