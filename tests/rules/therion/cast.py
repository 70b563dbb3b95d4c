"""The fighters that Therion's tests share, and short ways to play them."""

from combat.rules.live.referee import perform
from combat.rules.systems.therion.harm import strike
from combat.rules.systems.therion.system import Therion
from tests.rules.playing import fight_of, named, prompts_of, referee_for, say
from tests.rules.scripted import ScriptedTable

THERION = Therion()

MIRA = {"weapon": "Shortsword", "skills": {"Shortsword": 3}}
"""The author's example: a chance of 70%. Her blows deal 8."""
THUG = {"agility": 2, "skills": {"Dodge": 2}}
"""The author's example: Dodge 15%. He has 12 hit points, and dies at -3."""
FRAIL = {"modifiers": {"fortitude": 0}, "hit_points": 30}
"""Takes poison in full."""


def hurt(sheet, lost, **state):
    return {**sheet, "state": {"lost": lost, **state}}


def duel(attacker=MIRA, defender=THUG, **house):
    return fight_of(THERION, {"Mira": attacker}, {"Thug": defender}, house=house)


def blow(fight, roll=1):
    mira = named(fight, "Mira")
    return strike(ScriptedTable(fight, {"Mira": [roll]}), mira, named(fight, "Thug"), mira.weapon)


def totals(fighter):
    figures = fighter.figures()
    return {total.working.label: total for total in (*figures.totals, *figures.more)}


def do(fight, deed, name):
    return perform(THERION, fight, deed, named(fight, name).id)


def live(*sides, **house):
    """A live fight in which everyone throws real dice, and acts in the order given."""
    fight = fight_of(THERION, *sides, house=house)
    referee = referee_for(THERION, fight)
    for fighter in fight.fighters.values():
        if prompts_of(referee, fighter.name):
            say(referee, fighter.name, faces=[100 - 20 * fighter.id + 10])
    return referee


def attack(referee, name, *faces, **choices):
    say(referee, name, **{"action": "attack"} | choices)
    say(referee, name, faces=list(faces))


def up_next(referee):
    (prompt,) = referee.record.prompts
    return referee.now().fighters[prompt.who].name


def wait(referee, turns=1):
    """Let so many turns go by, and say whose they were."""
    names = []
    for _ in range(turns):
        names.append(up_next(referee))
        say(referee, names[-1], action="wait")
    return names


def health(referee, name):
    return named(referee.now(), name).hit_points
