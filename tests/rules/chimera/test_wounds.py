import pytest

from combat.rules.conditions.laid import Effect
from combat.rules.systems.chimera.harm import roll_save
from tests.rules.chimera.cast import CHIMERA, DWARF, GOBLIN, blow, duel, totals, wounded
from tests.rules.chimera.icepool_model import MELEE, MISSILES
from tests.rules.playing import named, sentences
from tests.rules.scripted import ScriptedTable


def test_the_dwarfs_first_wound():
    fight = duel()
    dwarf = named(fight, "Dwarf")
    assert (totals(dwarf)["Damage resistance"], totals(dwarf)["Wound limit"]) == (5, 6)
    assert blow(fight, 12, 10).severity == 2
    after = totals(dwarf)
    assert [after[label] for label in ("Attack", "Damage resistance", "Movement")] == [-2, 3, 10]


@pytest.mark.parametrize(("rule", "out"), [("exceeds", False), ("reaches", True)])
def test_severity_six_against_a_limit_of_six(rule, out):
    struck = blow(duel(knock_out=rule), 20, 30)
    assert (struck.severity, struck.knocks_out) == (6, out)


@pytest.mark.parametrize(("rule", "bears"), [("exceeds", 6), ("reaches", 5)])
def test_the_number_of_wounds_knocks_out(rule, bears):
    tough = {**DWARF, "damage_resistance": 11}
    assert not blow(
        duel(GOBLIN, wounded(tough, *[1] * (bears - 1)), knock_out=rule), 12, 8
    ).knocks_out
    assert blow(duel(GOBLIN, wounded(tough, *[1] * bears), knock_out=rule), 12, 8).knocks_out


def test_the_sum_of_wounds_does_not_knock_out():
    assert not blow(duel(GOBLIN, wounded(DWARF, 5, 5)), 12, 6).knocks_out


def test_an_old_wound_past_the_limit_knocks_out_only_with_a_new_one():
    fight = duel(GOBLIN, wounded(DWARF, 7))
    assert not blow(fight, 12, 1).knocks_out
    assert blow(fight, 12, 2).knocks_out


@pytest.mark.parametrize(("damage", "severity"), [(4, 0), (5, 0), (6, 1), (9, 1), (10, 2)])
def test_damage_must_be_more_than_dr(damage, severity):
    fight = duel()
    assert blow(fight, 12, damage).severity == severity
    assert named(fight, "Dwarf").state.wounds == [severity] * bool(severity)


def test_dr_stops_at_1_and_movement_at_0():
    dwarf = named(duel(GOBLIN, wounded(DWARF, 6, 4, 3)), "Dwarf")
    figures = totals(dwarf)
    terms = [(term.label, term.value) for term in figures["Damage resistance"].working.terms]
    assert terms == [("CON", 4), ("armour", 1), ("wounds", -13), ("minimum", 9)]
    assert [figures[f] for f in ("Damage resistance", "Movement", "Wound penalty")] == [1, 0, -13]
    assert dwarf.figures().track == (6, 4, 3)


@pytest.mark.parametrize(("modifier", "resistance"), [(3, 1), (5, 3), (-4, 1)])
def test_an_effect_on_dr_comes_before_the_floor(modifier, resistance):
    effects = {"effects": (Effect("Spell", "Damage resistance", modifier),)}
    fight = duel(GOBLIN, wounded({**DWARF, "also": effects}, 4, 3))
    assert blow(fight, 12, 1).resistance == resistance


@pytest.mark.parametrize(
    ("numbers", "grade", "target"),
    [
        (numbers, grade, target)
        for numbers in ([8, 12, 16], [12, 16, 20])
        for grade, target in zip(["primary", "secondary", "tertiary"], numbers, strict=True)
    ],
)
def test_a_roll_must_meet_the_target_number(numbers, grade, target):
    fight = duel({"attributes": {"str": grade}}, target_numbers=numbers)
    assert blow(fight, target - 1) is None
    assert blow(fight, target, 1)


def test_skill_adds_and_wounds_take_away():
    fight = duel(wounded({**GOBLIN, "skills": {"fight": 5, "shoot": 9}}, 1, 2))
    assert blow(fight, 9) is None
    assert blow(fight, 10, 1)


def test_shooting_uses_shoot_and_dex():
    grades = {"str": "primary", "dex": "secondary"}
    fight = duel({"attributes": grades, "skills": {"fight": 9, "shoot": 1}, "weapon": "bow"})
    assert blow(fight, 10) is None
    assert blow(fight, 11, 1)


def test_a_natural_1_or_20_is_nothing_special():
    assert blow(duel({**GOBLIN, "skills": {"fight": 11}}), 1, 1)
    assert blow(duel(wounded({}, 3, 2)), 20) is None


@pytest.mark.parametrize(
    ("margin", "roll", "boosts"), [(4, 15, 0), (4, 16, 1), (4, 19, 1), (4, 20, 2), (5, 16, 0)]
)
def test_each_boost_adds_a_die_to_one_wound(margin, roll, boosts):
    fight, most = duel(boost_margin=margin), 12 * (1 + boosts)
    assert blow(fight, roll, most).boosts == boosts
    assert named(fight, "Dwarf").state.wounds == [most // 5]
    with pytest.raises(ValueError, match="shows"):
        blow(duel(boost_margin=margin), roll, most + 1)


@pytest.mark.parametrize(("name", "die"), (MELEE | MISSILES).items())
def test_weapons(name, die):
    weapon = CHIMERA.sheet(weapon=name.upper()).weapon
    assert (weapon.die, weapon.ranged) == (die, name in MISSILES)


@pytest.mark.parametrize(
    ("sheet", "resistance", "limit"),
    [
        ({"attributes": {"con": "primary"}}, 4, 6),
        ({"attributes": {"con": "secondary"}}, 3, 5),
        ({}, 2, 4),
        ({"armour": "Leather"}, 3, 4),
        ({"armour": "Mail"}, 4, 4),
        ({"armour": "Plate"}, 5, 4),
        ({"shield": "Shield", "weapon": "Great sword"}, 3, 4),
        ({"armour": "Plate", "shield": "Shield", "damage_resistance": 7, "wound_limit": 9}, 7, 9),
    ],
)
def test_dr_and_wound_limit(sheet, resistance, limit):
    figures = totals(named(duel(sheet), "Goblin"))
    assert (figures["Damage resistance"], figures["Wound limit"]) == (resistance, limit)


@pytest.mark.parametrize(
    ("roll", "result"), [(7, "dying"), (8, "unconscious"), (11, "unconscious"), (12, "stunned")]
)
def test_the_save_takes_no_wound_penalty(roll, result):
    fight = duel(GOBLIN, wounded(DWARF, 10, condition="felled"))
    dwarf = named(fight, "Dwarf")
    roll_save(ScriptedTable(fight, {"Dwarf": [roll]}), dwarf)
    assert (dwarf.state.condition, dwarf.active) == (result, False)


def test_a_strangers_wound_is_told_in_words():
    fight = duel()
    struck = [blow(fight, 16, 10)]
    assert sentences(fight, struck) == [
        "Goblin nicks Dwarf for 10 against DR 5 (Great sword, 1 boost): a wound of severity 2."
    ]
    assert sentences(fight, struck, "Dwarf") == [
        "Goblin nicks Dwarf (Great sword, 1 boost): a light wound."
    ]


@pytest.mark.parametrize(
    ("during", "after"),
    [
        ("stunned", "up"),
        ("woken", "up"),
        ("felled", "unconscious"),
        ("unconscious", "unconscious"),
        ("dying", "dying"),
        ("doomed", "dead"),
    ],
)
def test_what_he_takes_from_a_fight(during, after):
    sheet = {**DWARF, "weapon": "Sword", "carried": ["Bow"]}
    fight = duel(wounded(sheet, 2, 7, condition=during, tried=[1], weapon="Bow"))
    sheet, state = named(fight, "Goblin").lasting()
    assert (state.wounds, state.condition, state.tried) == ([2, 7], after, [1])
    assert (sheet.weapon.name, [item.name for item in sheet.carried]) == ("Bow", ["Sword"])
