"""The fighters that Chimera's tests share, and short ways to play them."""

from combat.rules.live.referee import perform
from combat.rules.systems.chimera.attack import Blow
from combat.rules.systems.chimera.system import Chimera
from tests.rules.playing import fight_of, named, prompts_of, referee_for, say
from tests.rules.scripted import ScriptedTable

CHIMERA = Chimera()

DWARF = {"attributes": {"con": "primary"}, "armour": "Leather"}
"""The author's example: DR 5, wound limit 6."""
GOBLIN = {"attributes": {"str": "secondary"}, "weapon": "Great sword"}
"""Hits on 12, with a boost on 16."""
HEALER = {"attributes": {"int": "primary"}, "skills": {"heal": 2}}
"""Heals on 6, with a boost on 10."""


def wounded(sheet, *wounds, **state):
    return {**sheet, "state": {"wounds": list(wounds), **state}}


def duel(attacker=GOBLIN, defender=DWARF, **house):
    return fight_of(CHIMERA, {"Goblin": attacker}, {"Dwarf": defender}, house=house)


def blow(fight, *dice):
    goblin = named(fight, "Goblin")
    table = ScriptedTable(fight, {"Goblin": dice})
    struck = Blow(goblin, named(fight, "Dwarf"), goblin.weapon).resolve(table)
    assert not table.dice["Goblin"]
    return struck


def totals(fighter):
    figures = fighter.figures()
    return {total.working.label: total for total in (*figures.totals, *figures.more)}


def do(fight, deed, name):
    entries = perform(CHIMERA, fight, deed, named(fight, name).id)
    return [entry.told.event() for entry in entries]


def live(*sides, seating=None, **house):
    """A live fight in which everyone throws real dice, and acts in the order given."""
    fight = fight_of(CHIMERA, *sides, house=house)
    referee = referee_for(CHIMERA, fight, seating)
    for fighter in fight.fighters.values():
        if prompts_of(referee, fighter.name):
            say(referee, fighter.name, faces=[20 - fighter.id])
    return referee


def play(referee, name, *dice, **choices):
    say(referee, name, **choices)
    for face in dice:
        say(referee, name, faces=[face])


def wanted(referee):
    fighters = referee.now().fighters
    return [(fighters[prompt.who].name, prompt.title) for prompt in referee.record.prompts]


def state(referee, name):
    return named(referee.now(), name).state
