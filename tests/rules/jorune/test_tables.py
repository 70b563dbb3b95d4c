"""Each row of the source's tables, and the sheet."""

import pytest
from pydantic import ValidationError

from combat.rules.systems.jorune.charts import grade_of
from combat.rules.systems.jorune.sheet import Sheet
from tests.rules.jorune.duels import (
    BODY,
    JORUNE,
    WAIT,
    armed,
    duel,
    play,
    totals_of,
    wounded,
    wounds_of,
)
from tests.rules.jorune.icepool_model import ARMOUR, WEAPONS
from tests.rules.playing import named


@pytest.mark.parametrize(("name", "row"), WEAPONS.items())
def test_weapons(name, row):
    defence, attack, damage, least, reach, _ = row
    assert totals_of(armed(name, strength=13)) == (10 + attack, 10 + defence, damage)
    short = max(0, least - 6)
    assert totals_of(armed(name, strength=6))[:2] == (10 + attack - short, 10 + defence - short)
    assert Sheet(weapon=name.upper()).weapon.reach == reach


@pytest.mark.parametrize(
    ("sheet", "totals"),
    [
        ({"shield": "Small buckler"}, (12, 13, 2)),
        ({"shield": "Medium"}, (11, 15, 2)),
        ({"shield": "Large"}, (10, 16, 2)),
        ({"strength": 16}, (13, 13, 3)),
        ({"strength": 25, "agility": 16}, (14, 14, 3)),
        ({"strength": 15, "agility": 6}, (12, 12, 2)),
        ({"strength": 5}, (11, 11, 1)),
        ({"agility": 5}, (11, 11, 2)),
        ({"race": "Muadra"}, (12, 12, 1)),
        ({"race": "boccord"}, (12, 12, 3)),
        ({"race": "bronth"}, (12, 12, 4)),
        ({"race": "woffen"}, (12, 12, 2)),
        ({"race": "corastin", "racial_damage": 3}, (12, 12, 5)),
        ({"state": wounded("body superficial", "body superficial")}, (10, 10, 2)),
        ({"state": wounded("body minor", "body major")}, (4, 4, 2)),
        ({"state": wounded("left_arm major"), "shield": "Large"}, (7, 7, 2)),
        ({"state": {"cornered": True}}, (12, 9, 2)),
        ({"state": {"on_ground": True, "fallen": True}}, (7, 7, 2)),
        ({"state": {"surprised": 3}}, (9, 9, 2)),
    ],
)
def test_modifiers(sheet, totals):
    assert totals_of(armed("Sword", **sheet)) == totals


def test_minimum_strength_adds_to_weakness_and_can_be_switched_off():
    assert totals_of(armed("Mace", strength=5))[:2] == (5, 5)
    assert totals_of(armed("Mace", strength=5), minimum_strength=False)[:2] == (10, 10)


@pytest.mark.parametrize("weapon", ["Staff", "Disarm", "Long spear"])
def test_a_shield_needs_a_free_hand(weapon):
    assert totals_of(armed(weapon, shield="Large")) == totals_of(armed(weapon))


def test_an_untrained_skill_is_5():
    assert totals_of({"weapon": "Sword"}) == (7, 7, 2)


def test_the_damage_table():
    grades = ["none"] * 2 + ["superficial"] * 3 + ["minor"] * 4 + ["major"] * 3 + ["critical"] * 3
    assert [grade_of(damage) for damage in range(-1, 16)] == [*grades, "death", "death"]


@pytest.mark.parametrize(("armour", "figure"), ARMOUR.items())
def test_armour(armour, figure):
    for over, wound in ((1, "body superficial"), (2, "body minor")):
        fight = duel(armed("Sword"), armed("Club", armour={"body": armour}))
        play(fight, {"A": [9, BODY, figure + over], "B": [2]}, B=WAIT)
        assert wounds_of(fight, "B") == [wound]


def column(near, far, widths):
    places = [f"{near}_leg", f"{far}_leg", f"{near}_arm", f"{far}_arm", "body", "head"]
    return [place for place, width in zip(places, widths, strict=True) for _ in range(width)]


SIDE_ON, FACE_ON = (3, 1, 6, 2, 6, 2), (2, 2, 4, 4, 6, 2)


@pytest.mark.parametrize(
    ("sheet", "stance", "chart"),
    [
        ({}, "face_on", column("right", "left", FACE_ON)),
        ({"handed": "left"}, "face_on", column("left", "right", FACE_ON)),
        ({}, "weapon_arm_near", column("right", "left", SIDE_ON)),
        ({"shield": "Medium"}, "off_arm_near", column("left", "right", SIDE_ON)),
        ({"state": {"on_left": 1}}, "weapon_arm_near", column("left", "right", SIDE_ON)),
        ({"state": {"on_right": 1}}, "face_on", column("right", "left", SIDE_ON)),
        ({"state": {"behind": 1}}, "weapon_arm_near", column("right", "left", FACE_ON)),
    ],
)
def test_the_location_chart(sheet, stance, chart):
    for face, location in enumerate(chart, 1):
        fight = duel(armed("Club", 20), armed("Club", **sheet))
        play(fight, {"A": [9, face, 2], "B": [2]}, B={"stance": stance})
        assert wounds_of(fight, "B") == [f"{location} superficial"]


@pytest.mark.parametrize(
    ("weapon", "shield", "stances"),
    [
        *((w, None, "face_on weapon_arm_near off_arm_near") for w in ("Fist", "Kick", "Thikes")),
        ("Disarm", None, "face_on weapon_arm_near off_arm_near"),
        ("Knife", None, "face_on weapon_arm_near"),
        ("Chain weapons", "Medium", "off_arm_near"),
        ("Big axe", None, "face_on off_arm_near"),
        ("Pole arms", None, "off_arm_near"),
    ],
)
def test_stances(weapon, shield, stances):
    fighter = named(duel(armed(weapon, shield=shield), {}), "A")
    assert list(fighter.arsenal.held.stances) == stances.split()


@pytest.mark.parametrize(("rank", "tries"), [(5, 0), (6, 2), (10, 2), (11, 3), (15, 3), (16, 4)])
def test_skill_levels(rank, tries):
    assert named(duel(armed("Sword", rank), {}), "A").arsenal.held.tries == tries


def test_a_sheet_can_override_a_level():
    sheet = armed("Sword", 5, levels={"sword": "seasoned"})
    assert named(duel(sheet, {}), "A").arsenal.held.tries == 4


@pytest.mark.parametrize(
    ("spans", "fault"),
    [
        ([(1, 10), (12, 20)], "11 has no location"),
        ([(1, 10), (10, 20)], "10 is in more than one"),
        ([(1, 19)], "20 has no location"),
        ([(20, 1)], "from the lower roll"),
    ],
)
def test_a_creatures_chart_covers_the_die_exactly_once(spans, fault):
    chart = [{"name": f"Part {first}", "first": first, "last": last} for first, last in spans]
    with pytest.raises(ValidationError, match=fault):
        Sheet(creature={"chart": chart})


def test_a_creatures_parts_are_checked():
    with pytest.raises(ValidationError, match="more than once"):
        Sheet(creature={"attacks": [{"name": "Bite"}, {"name": "bite"}]})
    with pytest.raises(ValidationError, match="not on the chart"):
        Sheet(creature={"attacks": [{"name": "Sting", "limb": "Tail"}]})


def test_the_presets_are_none_and_all_of_the_options():
    fast, full = (dict(JORUNE.house_rules(**JORUNE.presets[name])) for name in ("Fast", "Full"))
    options = list(JORUNE.house_rules.model_json_schema()["properties"])[:10]
    assert [(fast[option], full[option]) for option in options] == [(False, True)] * 10
