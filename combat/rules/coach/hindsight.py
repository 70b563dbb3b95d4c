"""What was to be expected at an earlier moment of a fight: its result, and its next blows."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from combat.rules.core.display import Harm
from combat.rules.core.events import Tone
from combat.rules.core.fight import AnyFight
from combat.rules.core.system import AnySystem
from combat.rules.core.table import EventT
from combat.rules.forecast.setup import Setup, Tally
from combat.rules.forecast.simulate import Simulation
from combat.rules.wits.table import WittedTable

FELLING = Harm.GRAVE + 1


def grade(tone: Tone, force: Harm) -> int:
    """How well a blow went: 0 if it did not wound, and then by its force up to FELLING."""
    return FELLING if tone == "fall" else max(1, force) if tone == "wound" else 0


@dataclass
class Expectation:
    tally: Tally = field(default_factory=Tally)
    blows: defaultdict[tuple[int, int], Counter[int]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    """Those of the coming round, by attacker and defender and then by grade."""


class _CountingTable(WittedTable):
    def __init__(self, fight: AnyFight, dice: Random, expectation: Expectation) -> None:
        super().__init__(fight, dice)
        self._round, self._blows = fight.round, expectation.blows

    def tell(self, event: EventT) -> EventT:
        if self.fight.round == self._round and (blow := event.blow()):
            self._blows[blow][grade(event.tone(), event.force())] += 1
        return super().tell(event)


def expectations(kind: type[AnySystem], setups: Sequence[Setup], fights: int) -> list[Expectation]:
    found = []
    for setup in setups:
        simulation, expectation = Simulation(kind(), setup, seed=1), Expectation()
        dice = Random(simulation.seed)
        for _ in range(fights):
            table = _CountingTable(simulation.fresh(), dice, expectation)
            simulation.play_out(table, expectation.tally)
        found.append(expectation)
    return found
