"""Plays one fight many times over, by tactics and seeded dice, and counts how it ends."""

import pickle
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from math import ceil
from random import Random
from time import monotonic
from typing import Any

from combat.rules.core.fight import AnyFight, Fight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.fighter_record import FighterRecord
from combat.rules.core.system import AnySystem
from combat.rules.forecast.setup import MOST_ROUNDS, Misfortune, Setup, Tally
from combat.rules.forecast.table import ForecastTable
from combat.rules.live.record import particulars_of, progress_of
from combat.rules.wits.table import WittedTable

STALEMATE_AFTER = 5
"""Rounds in which nothing at all has changed, before asking whether anything ever can."""

_NEEDED = "id", "name", "side", "sheet", "house"
_USUAL = particulars_of(FighterRecord(id=0, name="", side=0))


class Simulation:
    """A setup made ready, so that each further fight costs only a copy of the states."""

    def __init__(self, system: AnySystem, setup: Setup, seed: int) -> None:
        self.system, self.setup, self.seed = system, setup, seed
        self.sheets = {key: system.sheet.model_validate(own) for key, own in setup.sheets.items()}
        self.start = setup.start.restore(system, self.sheets)
        fighters = self.start.fighters.values()
        if all(fighter.hidden for fighter in self.start.active()):
            # Or each side would wait for ever for the other to show itself.
            for fighter in self.start.active():
                fighter.hidden = False
            self.start.recount()
        # Fights share whatever cannot be changed in place, and each unpickles a copy of the rest.
        self._shared: list[dict[str, Any]] = []
        own = []
        for fighter in fighters:
            given = {k: v for k, v in particulars_of(fighter).items() if v != _USUAL[k]}
            shared = {key: value for key, value in given.items() if isinstance(value, Hashable)}
            self._shared.append(shared | {name: getattr(fighter, name) for name in _NEEDED})
            own.append(
                {key: given[key] for key in given.keys() - shared} | {"state": fighter.state}
            )
        progress = progress_of(self.start) | {"truce": False}
        self._field = self.start.field
        del progress["field"]
        self._pickled = pickle.dumps((progress, own))
        is_simple = all(fighter.wits == "simple" for fighter in fighters)
        self.table: type[ForecastTable[Any, Any]] = ForecastTable if is_simple else WittedTable
        self._harm = {f.id: f.lasting_harm() for f in fighters}
        self._already = self._fates(self.start, {f.id for f in fighters if f.down})

    def play_chunk(self, first: int, fights: int, tally: Tally) -> None:
        """The chunk that begins at fight number `first`, of so many in all."""
        dice = Random(f"{self.seed}:{first}")
        for _ in range(min(self.setup.chunk, fights - first)):
            self.play_out(self.table(self.fresh(), dice), tally)

    def fresh(self) -> AnyFight:
        progress, own = pickle.loads(self._pickled)  # noqa: S301 - our own bytes
        fighters = {
            shared["id"]: self.system.fighter(**shared | his)
            for shared, his in zip(self._shared, own, strict=True)
        }
        return Fight(self.start.house, fighters, field=self._field, **progress)

    def play_out(self, table: ForecastTable[Any, Any], tally: Tally) -> None:
        fight, system = table.fight, self.system
        fallen: set[int] = set()
        rounds = self._decide(table, fallen)
        undecided = not fight.decided
        if undecided:
            fight.truce = True
            fight.recount()
        for _ in range(MOST_ROUNDS * (len(fight.fighters) + 2)):
            if system.is_over(fight):
                break
            system.exchange(table)
        fallen.update([f.id for f in fight.fighters.values() if f.down])
        tally.fights += 1
        tally.rounds[MOST_ROUNDS if undecided else rounds] += 1
        left = {f.side for f in fight.fighters.values() if _is_left(f)}
        if undecided or len(left) > 1:
            tally.undecided += 1
        else:
            tally.wins.update(left)
        self._count(fight, fallen, tally)

    def _decide(self, table: ForecastTable[Any, Any], fallen: set[int]) -> int:
        """Play until one side is left or time is up, and say in which round that was."""
        fight, exchange, first = table.fight, self.system.exchange, self.start.round
        turnover, now = fight.turnover, first - 1
        while not fight.decided:
            if fight.round != now:
                now = fight.round
                played = now - first
                if played == MOST_ROUNDS or (played == STALEMATE_AFTER and self._is_stuck(fight)):
                    break
            exchange(table)
            # Someone who is healed after a fall was put out all the same.
            if fight.turnover != turnover:
                turnover = fight.turnover
                fallen.update([f.id for f in fight.fighters.values() if f.down])
        return now - first + 1

    def _is_stuck(self, fight: AnyFight) -> bool:
        pairs = zip(fight.fighters.values(), self.start.fighters.values(), strict=True)
        unchanged = all(
            now.state == then.state and now.presence == then.presence != "waiting"
            for now, then in pairs
        )
        return unchanged and self._began_as_stalemate

    @cached_property
    def _began_as_stalemate(self) -> bool:
        start = self.start
        if any(fighter.effects for fighter in start.fighters.values()):
            return False
        return self.system.is_stalemate(start)

    def _fates(self, fight: AnyFight, fallen: set[int]) -> dict[Misfortune, set[int]]:
        fighters, harm = fight.fighters.values(), self._harm
        return {
            "put_out": fallen,
            "lastingly_wounded": {f.id for f in fighters if f.lasting_harm() > harm[f.id]},
            "killed": {f.id for f in fighters if f.dead},
            "gave_up": {f.id for f in fighters if f.presence in ("yielded", "fled")},
        }

    def _count(self, fight: AnyFight, fallen: set[int], tally: Tally) -> None:
        fates = self._fates(fight, fallen)
        tally.deaths[len(fates["killed"] - self._already["killed"])] += 1
        for risk, ids in fates.items():
            by_fighter, by_side = tally.fates[risk], tally.befell[risk]
            for id_ in ids:
                by_fighter[id_] += 1
            for side in {fight.fighters[id_].side for id_ in ids - self._already[risk]}:
                by_side[side] += 1


def _is_left(fighter: AnyFighter) -> bool:
    return fighter.active or (fighter.presence == "waiting" and not fighter.down)


def play(
    kind: type[AnySystem], setup: Setup, seed: int, fights: int, firsts: Iterable[int]
) -> Tally:
    """The chunks that begin at these fights."""
    simulation, tally = Simulation(kind(), setup, seed), Tally()
    for first in firsts:
        simulation.play_chunk(first, fights, tally)
    return tally


def play_on(
    kind: type[AnySystem], cases: Sequence[tuple[Setup, Tally]], fights: int, seconds: float
) -> list[Tally]:
    """Add to each tally for about so long, always to the one that is furthest behind."""
    system = kind()
    simulations = [(Simulation(system, setup, seed=1), tally) for setup, tally in cases]
    until = monotonic() + seconds
    while True:
        simulation, tally = min(simulations, key=lambda pair: pair[1].fights)
        if tally.fights >= fights or (tally.fights and monotonic() > until):
            return [tally for _, tally in simulations]
        simulation.play_chunk(tally.fights, fights, tally)


def batches(setup: Setup, fights: int, most: int) -> list[range]:
    """Every chunk's first fight, in at most so many runs of much the same length."""
    firsts = range(0, fights, setup.chunk)
    size = ceil(len(firsts) / most)
    return [firsts[at : at + size] for at in range(0, len(firsts), size)]
