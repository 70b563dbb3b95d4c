"""A few blows between two of a system's samples, to show what some house rules come to."""

from dataclasses import dataclass
from random import Random
from typing import Any

from combat.rules.core.fight import AnyFight, Fight
from combat.rules.core.system import AnySystem
from combat.rules.core.workings import Working
from combat.rules.live.record import Combatant, LogEntry
from combat.rules.live.referee import Referee, new_record
from combat.rules.live.seats import Seating
from combat.rules.prompts.questions import Chances

MOST_LINES, SEED = 6, 3


@dataclass(frozen=True)
class SampleExchange:
    fight: AnyFight
    chances: list[Chances]
    """Of each one's first attack on the other."""
    entries: list[LogEntry]

    def name(self, fighter: int) -> str:
        return str(self.fight.fighters[fighter].name)

    def knows(self, fighter: int) -> bool:
        return True

    @property
    def lines(self) -> list[tuple[str, list[tuple[Working, list[Working]]]]]:
        """Each sentence, with its sums and what they are made of."""
        worded = ((entry.told.event().sentence(self), entry.workings) for entry in self.entries)
        told = [(words, [(w, _parts(w)) for w in sums]) for words, sums in worded if words]
        return told[:MOST_LINES]


def _parts(working: Working) -> list[Working]:
    """With the sums within it opened out, so that it reads as one line."""
    is_taken_away = not working.multiplied and working.value != sum(t.value for t in working.terms)
    terms = [-term if is_taken_away else term for term in working.terms]
    if working.multiplied:
        return []
    return [part for term in terms for part in _parts(term) or [term]]


def sample_exchange(system: AnySystem, house: Any) -> SampleExchange:
    """The dice always fall alike, so that only a change of the rules changes what is shown."""
    samples = system.samples
    foe = [foe for foe in samples.bestiary if foe.name in samples.foes][-1]
    pair = [
        system.enlist(house, system.sheet(**each.sheet), {}, id=n, name=each.name, side=n)
        for n, each in enumerate((samples.party[0], foe), 1)
    ]
    fight = Fight.between(*pair)
    attacks = (system.attack.likely(fight, *two, first=True) for two in (pair, pair[::-1]))
    record = new_record(house, [Combatant.of(system, fighter) for fighter in pair])
    sheets = {fighter.sheet.digest: fighter.sheet for fighter in pair}
    referee = Referee(system, record, sheets, Seating(dice=Random(SEED)))
    referee.advance()
    for _ in range(MOST_LINES // 2):
        if record.prompts:
            referee.answer({prompt.id: prompt.default for prompt in record.prompts})
    return SampleExchange(fight, [a.chances(fight) for a in attacks if a], referee.entries)
