"""What one sheet can do to another, from the odds of the rules themselves.

All of it is for fighters who are fresh, bar their effects. So it is worked out once, and a forecast
comes out the same whichever of its fights happened to need it first.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from random import Random
from typing import Any, NamedTuple, TypeVar

from combat.rules.core.attack import AnyAttack, Losses
from combat.rules.core.fight import AnyFight, Fight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.laid import Effect
from combat.rules.core.sheets import Sheet
from combat.rules.core.table import AnyTable
from combat.rules.forecast.table import ForecastTable
from combat.rules.odds.branching import BranchingTable
from combat.rules.odds.exact import ExactTable
from combat.rules.powers.power import Power
from combat.rules.powers.using import MISS, lands_on
from combat.rules.prompts.questions import TooLargeError

FoundT = TypeVar("FoundT")

STAYING_POWER = 0.4
"""A fighter is worth his vigour to this power, since the last of it keeps his blows coming."""
MOST_KEPT = 10_000
OVERWHELMING: Losses = ((1.0, 1.0),)
"""Supposed of a blow with too many dice to count."""


class Build(NamedTuple):
    """A fighter, less his wounds."""

    sheet: Sheet
    modifiers: tuple[tuple[str, int], ...] = ()

    @staticmethod
    def of(fighter: AnyFighter) -> "Build":
        if not fighter.effects:
            return Build(fighter.sheet)
        laid = (effect.modifiers for effect in fighter.effects if effect.since or effect.to)
        return Build(fighter.sheet, tuple([each for modifiers in laid for each in modifiers]))


def worth(vigour: float) -> float:
    return float(vigour**STAYING_POWER) if vigour > 0 else 0.0


def vigour_worth(so_much: float) -> float:
    return float(so_much ** (1 / STAYING_POWER)) if so_much > 0 else 0.0


class Toll:
    """What a blow may take of a fighter's vigour."""

    __slots__ = ("_gains", "losses", "mean")

    def __init__(self, losses: Iterable[tuple[float, float]]) -> None:
        self.losses = [(loss, chance) for loss, chance in losses if loss > 0]
        self.mean = sum(loss * chance for loss, chance in self.losses)
        self._gains: dict[int, float] = {}

    def gain(self, vigour: float) -> float:
        """The worth that it takes from one who has this much left."""
        step = int(vigour * 40 + 0.999)
        if (gain := self._gains.get(step)) is None:
            left = step / 40
            lost = (chance * (worth(left) - worth(left - loss)) for loss, chance in self.losses)
            gain = self._gains[step] = sum(lost)
        return gain

    def drop(self, vigour: float) -> float:
        return sum(chance for loss, chance in self.losses if loss >= vigour - 1e-9)


class Way(NamedTuple):
    weapon: str
    range: int
    toll: Toll


class Sway(NamedTuple):
    """What a condition changes in each round, as vigour, allowing for its chance to land."""

    dealt: float
    taken: float
    """From each attacker."""
    suffered: float
    rounds: int | None


class Appraiser:
    """Its findings are kept with each sheet, so they last as long as a forecast or a campaign's."""

    def __init__(self, like: AnyFighter) -> None:
        self._system, self._house = like.system, like.house

    def ways(self, one: Build, other: Build) -> list[Way]:
        """Those with which he can hurt the other, the best first."""
        return self._kept("", one, other, self._ways)

    def threat(self, one: Build, other: Build) -> float:
        """The vigour that he takes in a round, powers and all."""
        return self._kept(0, one, other, self._threat)

    def harm(self, power: Power, one: Build, other: Build) -> Toll:
        return self._kept(("harm", power.name), one, other, partial(self._harm, power))

    def sway(self, power: Power, one: Build, bearer: Build, opponent: Build) -> Sway:
        key = "lay", power.name, opponent.sheet.digest
        return self._kept(key, one, bearer, partial(self._sway, power, Build(opponent.sheet)))

    def healing(self, power: Power, patient: AnyFighter) -> float:
        """His vigour afterwards."""

        def heal(table: AnyTable) -> float:
            copy = table.fight.fighters[patient.id]
            self._system.heal(table, copy, power.heal, power.name)
            return _vigour(copy)

        def mean() -> float:
            after = _played(Fight(self._house, {patient.id: patient}), heal)
            return sum(vigour * chance for vigour, chance in after)

        key = power.heal, repr(patient.state), Build.of(patient).modifiers
        return self.kept(patient.sheet, key, mean)

    def _kept(
        self, what: Hashable, one: Build, other: Build, find: Callable[[Build, Build], FoundT]
    ) -> FoundT:
        key = what, one.modifiers, other.sheet.digest, other.modifiers
        return self.kept(one.sheet, key, partial(find, one, other))

    def kept(self, sheet: Sheet, key: Hashable, find: Callable[[], FoundT]) -> FoundT:
        """`find` may read nothing that the sheet, the house rules and the key do not settle."""
        if not sheet.appraisals or sheet.appraisals[0][0] is not self._house:
            same = (known for house, known in sheet.appraisals if house == self._house)
            sheet.appraisals[:] = [(self._house, next(same, {}))]
        known: dict[Hashable, FoundT] = sheet.appraisals[0][1]
        if (found := known.get(key)) is None:
            if len(known) > MOST_KEPT:
                known.clear()
            found = known[key] = find()
        return found

    @staticmethod
    def toll(attack: AnyAttack) -> Toll:
        """Of an attack between two who are `fresh`."""
        return _toll(attack)

    def fresh(self, build: Build, id_: int) -> Any:
        effects = tuple([Effect("", to, by) for to, by in build.modifiers])
        return self._system.enlist(
            self._house, build.sheet, {}, id=id_, name="", side=id_, effects=effects
        )

    def _ways(self, one: Build, other: Build) -> list[Way]:
        return _ways_between(self.fresh(one, 1), self.fresh(other, 2))

    def _threat(self, one: Build, other: Build) -> float:
        action, besides = _best(self.ways(one, other)), 0.0
        for power in one.sheet.powers.values():
            if power.does == "harm" and power.when != "fall":
                mean = self.harm(power, one, other).mean * (1 if power.is_single else 2)
                mean *= 1 if power.cost == "free" else 0.7
                if power.when == "action":
                    action = max(action, mean)
                else:
                    besides += mean / 2 if power.when == "hit" else mean
            elif power.does == "heal" and power.when == "action":
                action = max(action, self._mending(power, one))
        return action + besides

    def _mending(self, power: Power, one: Build) -> float:
        """About what it would restore to one like himself: as much as the same harm would take."""

        def hurt(table: AnyTable) -> None:
            self._system.harm(table, table.fight.fighters[2], power.heal, "nothing", "")

        return Toll(_losses(self.fresh(one, 1), self.fresh(one, 2), hurt)).mean

    def _harm(self, power: Power, one: Build, other: Build) -> Toll:
        def use(table: AnyTable) -> None:
            lands_on(table, table.fight.fighters[1], power, table.fight.fighters[2])

        return Toll(_losses(self.fresh(one, 1), self.fresh(other, 2), use))

    def _sway(self, power: Power, opponent: Build, one: Build, bearer: Build) -> Sway:
        me, him, foe = self.fresh(one, 1), self.fresh(bearer, 2), self.fresh(opponent, 3)
        duel = Fight.between(me, him)
        outcomes = ExactTable(duel, {}).distribution(lands_on, me, power, him)
        lands = float(outcomes.chance(lambda o: o.wound if power.does == "harm" else o != MISS))
        dealt, taken = _best(self.ways(bearer, opponent)), _best(self.ways(opponent, bearer))
        power.lay(ForecastTable(duel, Random(0)), me, him)
        dealt = _best(_ways_between(him, foe)) * him.edge - dealt
        taken = _best(_ways_between(foe, him)) - taken
        rules = self._system.condition(self._house, power.lays)

        def burn(table: AnyTable) -> None:
            self._system.harm(
                table, table.fight.fighters[2], rules.harm or rules.heal, "nothing", ""
            )

        suffered = Toll(_losses(me, him, burn)).mean if rules.harm or rules.heal else 0
        suffered = suffered if rules.harm else -suffered
        rounds = power.rounds or rules.rounds or (2 if rules.check or rules.sets else None)
        return Sway(lands * dealt, lands * taken, lands * suffered, rounds)


def _best(ways: list[Way]) -> float:
    return ways[0].toll.mean if ways else 0.0


def _vigour(fighter: AnyFighter) -> float:
    return 0.0 if fighter.down else fighter.vigour


def _ways_between(one: AnyFighter, other: AnyFighter) -> list[Way]:
    """With each weapon, its plainest attack."""
    duel, ways = Fight.between(one, other), dict[str, Way]()
    for attack in one.system.attack.every(one, other):
        if attack.weapon_name not in ways and one.may_attack and not attack.fault(duel):
            toll = _toll(attack.as_usual(duel))
            ways[attack.weapon_name] = Way(attack.weapon_name, attack.range, toll)
    able = [way for way in ways.values() if way.toll.mean]
    return sorted(able, key=lambda way: -way.toll.gain(1))


def _toll(attack: AnyAttack) -> Toll:
    one, other = attack.attacker, attack.defender
    losses = attack.losses(Fight.between(one, other))
    return Toll(_losses(one, other, partial(_resolve, attack)) if losses is None else losses)


def _resolve(attack: Any, table: AnyTable) -> None:
    fighters = table.fight.fighters
    attack.attacker, attack.defender = fighters[attack.attacker.id], fighters[attack.defender.id]
    attack.resolve(table)


def _losses(one: AnyFighter, other: AnyFighter, rule: Callable[[AnyTable], None]) -> Losses:
    def loss(table: AnyTable) -> float:
        rule(table)
        after: AnyFighter = table.fight.fighters[other.id]
        return _vigour(other) - _vigour(after) * after.edge / other.edge

    try:
        return _played(Fight.between(one, other), loss)
    except TooLargeError:
        return OVERWHELMING


def _played(fight: AnyFight, rule: Callable[[AnyTable], float]) -> Losses:
    """Each result with its chance. The fight is left as it was."""
    found = BranchingTable(fight, fight.fighters.values()).branches(frozenset(), rule)
    return [(result, ways / found.ways) for result, ways in found.outcomes]
