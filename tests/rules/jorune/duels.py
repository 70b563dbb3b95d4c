"""Plays scripted rounds between fighters called A, B and so on."""

import pytest

from combat.rules.core.errors import FieldError
from combat.rules.systems.jorune.declaring import Declare
from combat.rules.systems.jorune.lineup import Lineup
from combat.rules.systems.jorune.reach import kept_range
from combat.rules.systems.jorune.system import Jorune
from tests.rules.playing import fight_of, named, sentences
from tests.rules.scripted import ScriptedTable

JORUNE = Jorune()
WAIT = {"action": "wait"}
NEAR_LEG, FAR_LEG, NEAR_ARM, FAR_ARM, BODY, HEAD = 1, 4, 5, 11, 13, 19
"""Faces that mean the same in both columns of the chart."""


def armed(weapon, rank=10, **sheet):
    return {"weapon": weapon, "skills": {weapon: rank, **sheet.pop("skills", {})}, **sheet}


def wounded(*wounds, **state):
    listed = [dict(zip(("location", "severity"), w.split(), strict=True)) for w in wounds]
    return {"wounds": listed, **state}


def at(distance, sheet, *foes):
    ranges = [{"foe": foe, "range": distance} for foe in foes or [2]]
    return sheet | {"state": {**sheet.get("state", {}), "ranges": ranges}}


def duel(a, b, **house):
    return fight_of(JORUNE, {"A": a}, {"B": b}, house=house)


def play(fight, dice, **choices):
    """One round, which must use every die. Unless told otherwise, nobody does anything clever."""
    script = {}
    for fighter in fight.fighters.values():
        declared = dict(choices.get(fighter.name, {}))
        after = {
            "aim": {"aim": declared.pop("aim", [])},
            "pull": {"pull": declared.pop("pull", 0)},
            "chink": {"chink": declared.pop("chink", False)},
        }
        plain = {"action": "attack"}
        if fight.house.heavy_hitting:
            plain["heavy_hit"] = 0
        script[fighter.name] = {"declare": plain | declared, **after}
    table = ScriptedTable(fight, dice, script)
    JORUNE.exchange(table)
    assert not any(table.dice.values()), f"Dice were left over: {table.dice}"
    return sentences(fight, table.told)


def refuses(fight, **declared):
    with pytest.raises(FieldError):
        play(fight, {}, A=declared)
    return True


def declaring(fight):
    return Declare(named(fight, "A"), Lineup(fight))


def range_of(fight):
    return kept_range(named(fight, "A"), named(fight, "B"))


def gear(fight, name):
    sheet, _ = named(fight, name).lasting()
    return [item.name for item in (sheet.weapon, *sheet.carried)]


def wounds_of(fight, name):
    return [f"{wound.location} {wound.severity}" for wound in named(fight, name).state.wounds]


def totals_of(sheet, **house):
    """ATT, DEF and damage, before any dice."""
    return tuple(named(duel(sheet, {}, **house), "A").figures().totals)


def odds(attacker, defender, **house):
    sides = []
    for model, given in ((JORUNE.odds.attacker, attacker), (JORUNE.odds.defender, defender)):
        sheet = dict(given)
        state, choices = sheet.pop("state", {}), sheet.pop("choices", {})
        sides.append(model(sheet=sheet, state=state, choices=choices))
    return JORUNE.odds.outcomes(JORUNE.house_rules(**house), *sides)
