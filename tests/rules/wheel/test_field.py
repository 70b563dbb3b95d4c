"""What the ground does to a Wheel of Time fight."""

import pytest

from combat.rules.core.errors import FieldError
from combat.rules.systems.wheel.declaring import Declare
from tests.rules.playing import fight_of, named, sentences
from tests.rules.wheel.cast import ARCHER, JAIN, TROLLOC, WHEEL, does, lost, play

GROUND = {
    "places": [
        {"name": "Road"},
        {"name": "Slope"},
        {"name": "Ridge", "cover": True},
        {"name": "Wood"},
    ],
    "ways": [
        {"between": ["Road", "Slope"]},
        {"between": ["Slope", "Ridge"]},
        {"between": ["Road", "Wood"], "behind": True},
    ],
}
KNIVES = {"weapon": "Thrown knife", "skills": {"Thrown knife": 30}}


def in_(place, sheet, **also):
    return sheet | {"also": {"place": place, **also}}


def on_field(jain, narg, **more_foes):
    return fight_of(WHEEL, {"Jain": jain}, {"Narg": narg, **more_foes}, field=GROUND)


def waits(*dice):
    return does(*dice, action="wait", guard=False)


@pytest.mark.parametrize(("place", "damage"), [("Slope", 4 * 30), ("Ridge", 4 * 20)])
def test_cover_adds_ten_to_the_missile_defence(place, damage):
    fight = on_field(in_("Road", ARCHER), in_(place, TROLLOC | {"health": 999}))
    play(fight, Jain=does(10, action="attack", step=""), Narg=waits(10))
    assert lost(fight, "Narg") == [damage]


def test_a_foe_on_the_shooter_takes_ten_more():
    fight = on_field(in_("Road", ARCHER), in_("Ridge", TROLLOC), Grub=in_("Slope", TROLLOC))
    shot = does(10, 30, action="attack", target=2, step="")
    play(fight, Jain=shot, Narg=waits(10), Grub=does(5, action="attack"))
    assert lost(fight, "Narg") == [4 * 10]


def test_the_calculator_counts_cover_against_missiles_alone():
    def outcomes(attacker, **defender):
        sides = WHEEL.odds.attacker(sheet=attacker), WHEEL.odds.defender(sheet=JAIN, **defender)
        return WHEEL.odds.outcomes(WHEEL.house_rules(), *sides)

    covered = {"state": {"in_cover": True}}
    assert outcomes(ARCHER, **covered) == outcomes(ARCHER, choices={"defence": 10})
    assert outcomes(TROLLOC, **covered) == outcomes(TROLLOC)


@pytest.mark.parametrize(("place", "hidden"), [("Wood", False), ("Slope", True)])
def test_one_from_behind_or_out_of_hiding_meets_no_defence_for_a_round(place, hidden):
    fight = on_field(in_("Road", JAIN | {"health": 999}), in_(place, TROLLOC, hidden=hidden))
    table = play(fight, Jain=does(action="defend"), Narg=does(5, action="attack", blows=1))
    assert "Narg catches Jain unawares." in sentences(fight, table.told)
    assert lost(fight, "Jain") == [4 * (15 + 2 + 5)]
    play(fight, Jain=does(5, action="defend"), Narg=does(5, action="attack"))
    assert lost(fight, "Jain") == [4 * (15 + 2 + 5)]


def test_cover_shields_even_the_unaware():
    fight = on_field(in_("Road", ARCHER, hidden=True), in_("Ridge", TROLLOC | {"health": 999}))
    play(fight, Jain=does(10, action="attack", blows=1), Narg=waits())
    assert lost(fight, "Narg") == [4 * (30 + 10 - 10)]


def test_each_weapon_is_offered_against_those_whom_it_reaches():
    sheet = {
        "weapon": "Sabre",
        "skills": {"Blades": 9, "Bow": 9, "Thrown knife": 9},
        "carried": ["Thrown knife", "Bow"],
        "pace": 0,
    }
    foes = {"Grub": in_("Slope", TROLLOC), "Snag": in_("Ridge", TROLLOC)}
    fight = on_field(in_("Road", sheet), in_("Road", TROLLOC), **foes)
    prompt = Declare(named(fight, "Jain"), archers=False).prompt("", fight)
    for weapon, furthest in (("Sabre", 2), ("Thrown knife", 3), ("Bow", 4)):
        prompt.check({"action": "attack", "weapon": weapon, "target": furthest})
        with pytest.raises(FieldError):
            prompt.check({"action": "attack", "weapon": weapon, "target": furthest + 1})


def test_a_further_target_who_is_elsewhere_is_out_of_reach():
    fight = on_field(in_("Road", JAIN), in_("Road", TROLLOC), Grub=in_("Slope", TROLLOC))
    both = does(5, action="attack", target=2, further=[3])
    table = play(fight, Jain=both, Narg=waits(30), Grub=waits())
    assert "Grub is out of Jain’s reach." in sentences(fight, table.told)
    assert lost(fight, "Narg", "Grub") == [4 * (40 + 5 + 5 - 17 - 30), 0]


def test_one_whose_foe_has_gone_defends_after_all():
    fight = on_field(in_("Road", JAIN), in_("Slope", TROLLOC))
    reckless = does(action="attack", no_defence=True)
    table = play(fight, Jain=reckless, Narg=does(action="move", place="Ridge"))
    assert "Jain attacks and does not defend." not in sentences(fight, table.told)


def test_he_throws_no_more_knives_than_he_has():
    knives = {"name": "Knives", "left": 2, "weapon": "Thrown knife", "returns": "picked_up"}
    fight = on_field(in_("Road", KNIVES | {"counters": [knives]}), in_("Slope", TROLLOC))
    play(fight, Jain=does(5, 5, action="attack", blows=3, step=""), Narg=waits(30))
    jain = named(fight, "Jain")
    assert (jain.left("Knives"), jain.thrown) == (0, (("Knives", "Slope"),) * 2)
    assert Declare(jain, archers=False).tactic(fight).action != "attack"


@pytest.mark.parametrize(
    ("bow", "foes_place", "weapon"),
    [(30, "Ridge", "Bow"), (10, "Ridge", ""), (30, "Slope", "Sabre")],
)
def test_a_swordsman_shoots_from_afar_only_if_he_shoots_well(bow, foes_place, weapon):
    sheet = JAIN | {"skills": {"Blades": 40, "Bow": bow}, "carried": ["Bow"]}
    fight = on_field(in_("Road", sheet), in_(foes_place, TROLLOC))
    declared = Declare(named(fight, "Jain"), archers=False).tactic(fight)
    assert (declared.weapon if declared.action == "attack" else "") == weapon
