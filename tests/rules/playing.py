"""Sets up fights for the tests of any system."""

from dataclasses import replace
from random import Random, SystemRandom

from combat.rules.core.fight import Fight
from combat.rules.field.battlefield import Battlefield
from combat.rules.live.record import Combatant
from combat.rules.live.referee import Referee, new_record
from combat.rules.live.seats import Answerer, Seating
from combat.rules.registry import SYSTEMS

FIVE = {key: SYSTEMS[key] for key in ("jorune", "wheel", "stance", "chimera", "therion")}
"""For what is true of these systems, and need not be of one that is added."""

DICE = Random()
"""Seeded afresh for each test."""


def fight_of(system, *sides, house=None, field=None):
    """Each side maps names to sheets. A sheet may add `state`, and particulars under `also`."""
    rules = system.house_rules(**(house or {}))
    fighters = {}
    for side, members in enumerate(sides):
        for name, given in members.items():
            sheet = dict(given)
            state, also = sheet.pop("state", {}), sheet.pop("also", {})
            number = len(fighters) + 1
            fighters[number] = system.enlist(
                rules, system.sheet(**sheet), state, id=number, name=name, side=side, **also
            )
    return Fight(rules, fighters, field=field and Battlefield.model_validate(field))


def named(fight, name):
    (fighter,) = [fighter for fighter in fight.fighters.values() if fighter.name == name]
    return fighter


def sample_fight(system, house=None):
    samples = system.samples
    bestiary = {foe.name: foe for foe in samples.bestiary}
    party = {hero.name: {**hero.sheet, "also": {"tactic": hero.tactic}} for hero in samples.party}
    foes = {
        f"{name} {number + 1}": {**bestiary[name].sheet, "also": {"tactic": bestiary[name].tactic}}
        for name, count in samples.foes.items()
        for number in range(count)
    }
    return fight_of(system, party, foes, house=house)


def referee_for(system, fight, seating=None):
    """A live fight, begun. Unless told otherwise, players run everyone and throw real dice."""
    fighters = fight.fighters.values()
    seating = seating or Seating(Answerer(player=True, real_dice=True))
    if isinstance(seating.dice, SystemRandom):
        seating = replace(seating, dice=DICE)
    record = new_record(
        fight.house, [Combatant.of(system, fighter) for fighter in fighters], fight.field
    )
    referee = Referee(system, record, {f.sheet.digest: f.sheet for f in fighters}, seating)
    referee.advance()
    return referee


def prompts_of(referee, name):
    return [
        prompt for prompt in referee.record.prompts if prompt.who == named(referee.now(), name).id
    ]


def say(referee, name, **values):
    """Answer a fighter's first open prompt."""
    referee.answer({prompts_of(referee, name)[0].id: values})


class Onlooker:
    """Reads the log, knowing everyone's numbers but those of the fighters named."""

    def __init__(self, fight, *unknown):
        self.fight, self.unknown = fight, unknown

    def name(self, fighter):
        return self.fight.fighters[fighter].name

    def knows(self, fighter):
        return self.name(fighter) not in self.unknown


def sentences(fight, events, *unknown):
    reader = Onlooker(fight, *unknown)
    return [line for event in events if (line := event.sentence(reader))]


def log_of(referee, *unknown):
    return sentences(referee.now(), [entry.told.event() for entry in referee.entries], *unknown)
