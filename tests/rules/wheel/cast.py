"""The fighters of the author's example, and a quick way to play a round."""

from combat.rules.systems.wheel.system import Wheel
from tests.rules.playing import fight_of, named
from tests.rules.scripted import ScriptedTable

WHEEL = Wheel()
JAIN = {"weapon": "Sabre", "skills": {"Blades": 40}}
TROLLOC = {"weapon": "Cudgel", "skills": {"Clubs": 15}}
ARCHER = {"weapon": "Bow", "skills": {"Bow": 30}}


def duel(jain=JAIN, foe=TROLLOC, **house):
    """Jain is fighter 1 and the foe, Narg, is 2."""
    return fight_of(WHEEL, {"Jain": jain}, {"Narg": foe}, house=house)


def keep(jain=JAIN, foe=TROLLOC, **house):
    """Jain is fighter 1, against Narg and Grub, who are 2 and 3."""
    return fight_of(WHEEL, {"Jain": jain}, {"Narg": foe, "Grub": foe}, house=house)


def does(*dice, points=None, **declared):
    """One fighter's round. His dice are his attacks, and then his defences."""
    return dice, {"declare": declared, "allot": {"points": points} if points else {}}


def play(fight, **rounds):
    dice = {name: own[0] for name, own in rounds.items()}
    table = ScriptedTable(fight, dice, {name: own[1] for name, own in rounds.items()})
    WHEEL.exchange(table)
    assert not any(table.dice.values()), "Some dice were never thrown."
    return table


def lost(fight, *names):
    return [named(fight, name).state.lost for name in names]
