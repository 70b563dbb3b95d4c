"""Powers that the tests share. They are played in Therion, whose sums are easiest by hand."""

from combat.rules.systems.therion.turn import TakeTurn
from tests.rules.playing import fight_of, named, sentences
from tests.rules.scripted import ScriptedTable
from tests.rules.therion.cast import MIRA, THERION


def power(name, **fields):
    return {"kind": "power", "name": name, **fields}


BREATH = power("Breath", harm=5, whom="place_foes", range=20, cost="recharge", recharge=3)
REGENERATION = power("Regeneration", when="round", does="heal", heal=3, whom="self")
ROAR = power(
    "Roar",
    when="round",
    does="lay",
    condition="Frightened",
    whom="place_foes",
    lands="resisted",
    check="Psyche",
    cost="uses",
)
TAIL = power("Tail", when="further", harm=4, lands="attack")
VENOM = power("Venom", when="hit", harm=2, meets="nothing")
SLOW_TO_DIE = power("Slow to die", when="fall", does="heal", whom="self", cost="uses", uses=2)
BURST = power("Burst", when="fall", harm=20, whom="place")


def having(*powers, sheet=MIRA, **more):
    return {**sheet, "carried": list(powers), **more}


def battle(*sides, **house):
    return fight_of(THERION, *sides, house=house)


def turn(fight, name, dice=None, **choice):
    """Plays his turn, by his tactic unless told otherwise, and returns the log."""
    if "target" in choice:
        choice["target"] = named(fight, choice["target"]).id
    table = ScriptedTable(fight, dice, {name: {"turn": choice}})
    THERION.turn(table, named(fight, name))
    assert not any(table.dice.values()), "Some dice were not thrown."
    return sentences(fight, table.told)


def end_round(fight, dice=None):
    table, fight.queue = ScriptedTable(fight, dice), []
    THERION.exchange(table)
    return sentences(fight, table.told)


def question(fight, name):
    return TakeTurn(named(fight, name), THERION)


def buttons(fight, name):
    action = question(fight, name).prompt("turn", fight).controls[0]
    return {option.label: option for option in action.options}


def lost(fight):
    return {fighter.name: fighter.state.lost for fighter in fight.fighters.values()}
