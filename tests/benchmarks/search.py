"""A player that tries each of a few answers by playing on from there."""

from copy import copy, deepcopy
from dataclasses import replace
from random import Random

from combat.rules.core.choosing import ChooseAction
from combat.rules.wits.table import WittedTable
from tests.benchmarks.matches import attack_on

ROLLOUTS, ROUNDS_AHEAD = 10, 3
CLEAR_LEAD = 0.03
"""Without it, luck in so few rollouts would often overrule a sound answer."""


class _Rollout(WittedTable):
    def __init__(self, fight, dice, given):
        super().__init__(fight, dice)
        self.given = dict(given)

    def ask(self, question):
        if isinstance(question, ChooseAction) and question.fighter.id in self.given:
            return copy(self.given.pop(question.fighter.id))
        return super().ask(question)


def _copy_of(fight):
    fighters = {id_: copy(fighter) for id_, fighter in fight.fighters.items()}
    for fighter in fighters.values():
        fighter.state = deepcopy(fighter.state)
    return replace(fight, fighters=fighters, queue=copy(fight.queue))


def _outlook(fight, me, given, seed):
    """His side's share of the strength that is left, a few rounds on."""
    trial = _copy_of(fight)
    table = _Rollout(trial, Random(seed), given)
    while not trial.decided and trial.round <= fight.round + ROUNDS_AHEAD:
        me.system.exchange(table)
    own, foes = (table.mind.strength(trial.in_sight(side)) ** 2 for side in (me.side, 1 - me.side))
    return own / (own + foes) if own + foes else 0.5


def searching():
    """Every answer meets the same dice. In a sealed round he knows only his comrades' answers."""
    dice, chosen = Random(1), {}

    def policy(table, question):
        fight, me = table.fight, question.fighter
        if not isinstance(question, ChooseAction) or fight.decided:
            return None
        own = question.by_wits(table.mind)
        answers = [own, question.tactic(fight)]
        answers += [attack_on(table, question, foe) for foe in fight.foes_in_sight(me)]
        answers = [*{repr(answer): answer for answer in answers if answer}.values()]
        if chosen.get("when") != (id(fight), fight.round) or not question.sealed:
            chosen.update(when=(id(fight), fight.round), given={})
        seeds = [dice.random() for _ in range(ROLLOUTS)]

        def outlook(answer):
            given = chosen["given"] | {me.id: answer}
            mean = sum(_outlook(fight, me, given, seed) for seed in seeds) / ROLLOUTS
            return mean + CLEAR_LEAD * (answer == own)

        best = chosen["given"][me.id] = max(answers, key=outlook) if answers[1:] else own
        return best

    return policy
