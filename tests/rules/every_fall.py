"""Plays real turns and rounds over every fall of the dice, for comparing with the odds shown."""

import pickle
from copy import copy
from dataclasses import replace
from fractions import Fraction

from combat.rules import ExactTable, Table


class PlayingTable(ExactTable):
    """Its events take effect, and it remembers no subrule."""

    subrule = Table.subrule

    def __init__(self, start, answers):
        super().__init__(start, {})
        self.start, self.answers = start, answers
        self._states = pickle.dumps([fighter.state for fighter in start.fighters.values()])

    def begin_again(self):
        fighters = {id_: copy(fighter) for id_, fighter in self.start.fighters.items()}
        for fighter, state in zip(fighters.values(), pickle.loads(self._states), strict=True):
            fighter.state = state
        self.fight = replace(self.start, fighters=fighters, queue=copy(self.start.queue))
        self.told = []

    def ask(self, question):
        answer = self.answers.get((question.fighter.id, question.key))
        if answer is None:
            return question.tactic(self.fight)
        return answer(question) if callable(answer) else answer

    def tell(self, event):
        self.told.append(event)
        return Table.tell(self, event)


def played(system, fight, answers, read, until=lambda fight: True):
    """The chance of each value of `read(fight, events)`, after exchanges are played `until`.

    `answers` are by (fighter's id, question's key), each an answer or a function from the question
    to one. Tactics give the rest.
    """

    def play(table):
        table.begin_again()
        system.exchange(table)
        while not until(table.fight):
            system.exchange(table)
        return read(table.fight, table.told)

    return PlayingTable(fight, answers).distribution(play).chances()


def blows_at(defender, attackers):
    """Reads whether these attackers hit him and wounded him, and whether he is down."""

    def read(fight, events):
        blows = [(attacker, defender) for attacker in attackers]
        tones = {event.tone() for event in events if event.blow() in blows}
        wounded = bool(tones & {"wound", "fall"})
        return wounded or "hit" in tones, wounded, fight.fighters[defender].down

    return read


def hit_wound_drop(chances):
    """From the chances of what `blows_at` reads, the three figures of a Chances or a Risk."""
    return tuple(
        sum((chance for facts, chance in chances.items() if facts[place]), Fraction())
        for place in range(3)
    )
